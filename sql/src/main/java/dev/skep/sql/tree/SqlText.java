package dev.skep.sql.tree;

/// An expression with the text it was parsed from, for the metastore to keep.
public record SqlText(Expr expression, String text) {}
