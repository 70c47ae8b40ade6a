package dev.skep.metastore;

/// The sorts of table, under the names that Hive stores.
public enum TableType {
    MANAGED_TABLE,
    EXTERNAL_TABLE,
    VIRTUAL_VIEW,
    MATERIALIZED_VIEW
}
