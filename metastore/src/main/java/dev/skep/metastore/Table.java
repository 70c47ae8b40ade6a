package dev.skep.metastore;

import dev.skep.core.Lists;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A table or view, as it was when it was looked up.
///
/// @param id given by the catalog and kept through renames; never reused. 0 until the table is created
/// @param temporary whether it is seen only by one session, and dropped with it
public record Table(
        long id,
        String database,
        String name,
        TableType type,
        boolean temporary,
        Owner owner,
        long createTime,
        Storage storage,
        List<TableColumn> partitionKeys,
        Map<String, String> parameters,
        List<Constraint> constraints,
        @Nullable ViewText view)
        implements Serializable {
    public Table {
        partitionKeys = List.copyOf(partitionKeys);
        parameters = Parameters.copyOf(parameters);
        constraints = List.copyOf(constraints);
    }

    /// A managed table that is yet to be created.
    public static Table of(String database, String name, Owner owner, Storage storage) {
        long now = Instant.now().getEpochSecond();
        return new Table(
                0,
                database,
                name,
                TableType.MANAGED_TABLE,
                false,
                owner,
                now,
                storage,
                List.of(),
                Map.of(),
                List.of(),
                null);
    }

    public String qualifiedName() {
        return database + "." + name;
    }

    /// The data columns.
    public List<TableColumn> columns() {
        return storage.columns();
    }

    /// The data columns, then the partition keys.
    public List<TableColumn> allColumns() {
        return Lists.concat(storage.columns(), partitionKeys);
    }

    public String location() {
        return storage.location();
    }

    public boolean isPartitioned() {
        return !partitionKeys.isEmpty();
    }

    /// Whether reading it means running its query. A materialized view is read like a table.
    public boolean isView() {
        return type == TableType.VIRTUAL_VIEW;
    }

    /// Whether dropping the table or a partition takes the files too.
    public boolean ownsFiles() {
        return !isView() && (type != TableType.EXTERNAL_TABLE || flag(Parameters.EXTERNAL_PURGE));
    }

    /// Whether the parameter `key` is `true`.
    public boolean flag(String key) {
        return Boolean.parseBoolean(parameters.get(key));
    }

    public Table withId(long changed) {
        return new Table(
                changed,
                database,
                name,
                type,
                temporary,
                owner,
                createTime,
                storage,
                partitionKeys,
                parameters,
                constraints,
                view);
    }

    public Table withName(String newDatabase, String newName) {
        return new Table(
                id,
                newDatabase,
                newName,
                type,
                temporary,
                owner,
                createTime,
                storage,
                partitionKeys,
                parameters,
                constraints,
                view);
    }

    public Table withType(TableType changed) {
        return new Table(
                id,
                database,
                name,
                changed,
                temporary,
                owner,
                createTime,
                storage,
                partitionKeys,
                parameters,
                constraints,
                view);
    }

    public Table withTemporary(boolean changed) {
        return new Table(
                id,
                database,
                name,
                type,
                changed,
                owner,
                createTime,
                storage,
                partitionKeys,
                parameters,
                constraints,
                view);
    }

    public Table withOwner(Owner changed) {
        return new Table(
                id,
                database,
                name,
                type,
                temporary,
                changed,
                createTime,
                storage,
                partitionKeys,
                parameters,
                constraints,
                view);
    }

    public Table withStorage(Storage changed) {
        return new Table(
                id,
                database,
                name,
                type,
                temporary,
                owner,
                createTime,
                changed,
                partitionKeys,
                parameters,
                constraints,
                view);
    }

    public Table withPartitionKeys(List<TableColumn> changed) {
        return new Table(
                id,
                database,
                name,
                type,
                temporary,
                owner,
                createTime,
                storage,
                changed,
                parameters,
                constraints,
                view);
    }

    public Table withParameters(Map<String, String> changed) {
        return new Table(
                id,
                database,
                name,
                type,
                temporary,
                owner,
                createTime,
                storage,
                partitionKeys,
                changed,
                constraints,
                view);
    }

    public Table withConstraints(List<Constraint> changed) {
        return new Table(
                id,
                database,
                name,
                type,
                temporary,
                owner,
                createTime,
                storage,
                partitionKeys,
                parameters,
                changed,
                view);
    }

    public Table withView(ViewText changed) {
        return new Table(
                id,
                database,
                name,
                type,
                temporary,
                owner,
                createTime,
                storage,
                partitionKeys,
                parameters,
                constraints,
                changed);
    }
}
