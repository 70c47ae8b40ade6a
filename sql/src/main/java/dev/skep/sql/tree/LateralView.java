package dev.skep.sql.tree;

import java.util.List;

/// `LATERAL VIEW [OUTER] function(...) alias [AS columns]`.
public record LateralView(boolean outer, Expr.Call function, Identifier alias, List<Identifier> columns) {}
