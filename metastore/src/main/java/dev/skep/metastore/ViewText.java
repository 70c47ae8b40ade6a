package dev.skep.metastore;

import java.io.Serializable;

/// The query of a view or materialized view.
///
/// @param original as the user wrote it
/// @param expanded what readers parse: its table names carry their databases, so it means the same everywhere
public record ViewText(String original, String expanded) implements Serializable {}
