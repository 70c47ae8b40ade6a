package dev.skep.metastore;

/// Where a table, or one of its partitions, lies.
///
/// @param table its qualified name
/// @param partition such as `year=2030/month=12`; empty for the table itself
public record TableFolder(long tableId, String table, String partition, String location) {}
