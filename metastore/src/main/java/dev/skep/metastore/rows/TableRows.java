package dev.skep.metastore.rows;

import dev.skep.core.Lists;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableSearch;
import dev.skep.metastore.TableSummary;
import dev.skep.metastore.TableType;
import dev.skep.metastore.ViewText;
import dev.skep.metastore.access.Principal;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Tables as rows of `TBLS` and the tables under it.
final class TableRows {
    /// Tells one state of one table from every other.
    record Version(long id, long revision, long storageId) {}

    private static final String SUMMARY =
            "SELECT TBLS.TBL_ID, NAME, TBL_NAME, OWNER, TBLS.OWNER_TYPE, TBLS.CREATE_TIME, ";
    private static final String WITH_STORAGE =
            " FROM TBLS JOIN DBS ON DBS.DB_ID = TBLS.DB_ID JOIN SDS S ON S.SD_ID = TBLS.SD_ID";

    private final Sql sql;

    TableRows(Sql sql) {
        this.sql = sql;
    }

    Map<String, TableType> types(String database) {
        Map<String, TableType> types = new TreeMap<>();
        sql.forEach(
                "SELECT TBL_NAME, TBL_TYPE FROM TBLS JOIN DBS ON DBS.DB_ID = TBLS.DB_ID WHERE NAME = ?",
                row -> types.put(row.getString(1), TableType.valueOf(row.getString(2))),
                database);
        return types;
    }

    List<Long> ids(TableType type) {
        return sql.list(
                "SELECT TBL_ID FROM TBLS WHERE TBL_TYPE = ? ORDER BY TBL_ID", row -> row.getLong(1), type.name());
    }

    List<TableSummary> summaries(@Nullable String database) {
        return database == null
                ? sql.list(SUMMARY + "S.LOCATION" + WITH_STORAGE, TableRows::summary)
                : sql.list(SUMMARY + "S.LOCATION" + WITH_STORAGE + " WHERE NAME = ?", TableRows::summary, database);
    }

    /// Both orders are those of an index, so the database stops reading when the page is full.
    List<TableSearch.Match> search(TableSearch search) {
        StringBuilder query = new StringBuilder(
                "SELECT NAME, TBL_NAME, TBL_TYPE FROM DBS CROSS JOIN TBLS WHERE DBS.DB_ID = TBLS.DB_ID AND TBL_NAME LIKE ? ESCAPE '!'");
        List<Object> arguments = new ArrayList<>(List.of("%" + Sql.likeLiteral(search.part()) + "%"));
        if (search.database() instanceof String database) {
            query.append(" AND NAME = ?");
            arguments.add(database);
        }
        if (search.viewers() instanceof Set<Principal> viewers) {
            List<Object> keys = new ArrayList<>();
            viewers.forEach(
                    viewer -> keys.addAll(List.of(viewer.name(), viewer.kind().name())));
            query.append(" AND (")
                    .append(anyOf("(LOWER(OWNER) = ? AND TBLS.OWNER_TYPE = ?)", viewers.size()))
                    .append(" OR TBL_ID IN (SELECT TBL_ID FROM TBL_PRIVS WHERE ")
                    .append(anyOf("(PRINCIPAL_NAME = ? AND PRINCIPAL_TYPE = ?)", viewers.size()))
                    .append("))");
            arguments.addAll(keys);
            arguments.addAll(keys);
        }
        arguments.addAll(List.of(search.limit(), search.offset()));
        return sql.list(
                query + " ORDER BY NAME, TBL_NAME LIMIT ? OFFSET ?",
                row -> new TableSearch.Match(row.getString(1), row.getString(2), TableType.valueOf(row.getString(3))),
                arguments.toArray());
    }

    private static String anyOf(String condition, int count) {
        return String.join(" OR ", Collections.nCopies(count, condition));
    }

    /// Spark keeps the folder of some of its tables in a property.
    List<TableSummary> sparkFolders() {
        return sql.list(
                SUMMARY + "PARAM_VALUE" + WITH_STORAGE
                        + " JOIN SERDE_PARAMS ON SERDE_PARAMS.SERDE_ID = S.SERDE_ID WHERE PARAM_KEY = 'path'",
                TableRows::summary);
    }

    /// The slash is tested apart, since the databases join strings in different ways.
    List<TableSummary> outlyingPartitions() {
        return sql.list(
                SUMMARY + "P.LOCATION" + WITH_STORAGE
                        + " JOIN PARTITIONS ON PARTITIONS.TBL_ID = TBLS.TBL_ID JOIN SDS P ON P.SD_ID = PARTITIONS.SD_ID"
                        + " WHERE SUBSTR(P.LOCATION, 1, LENGTH(S.LOCATION)) <> S.LOCATION"
                        + " OR SUBSTR(P.LOCATION, LENGTH(S.LOCATION) + 1, 1) <> '/'",
                TableRows::summary);
    }

    private static TableSummary summary(Row row) {
        return new TableSummary(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                new Owner(row.getString(4), Owner.Kind.valueOf(row.getString(5))),
                row.getLong(6),
                row.getString(7));
    }

    Optional<Version> version(String database, String name) {
        return sql.first(
                "SELECT TBL_ID, SKEP_REVISION, SD_ID FROM TBLS JOIN DBS ON DBS.DB_ID = TBLS.DB_ID WHERE NAME = ? AND TBL_NAME = ?",
                TableRows::version,
                database,
                name);
    }

    Optional<Version> version(long id) {
        return sql.first("SELECT TBL_ID, SKEP_REVISION, SD_ID FROM TBLS WHERE TBL_ID = ?", TableRows::version, id);
    }

    Table read(long id, boolean temporary) {
        return readWhere("TBL_ID = ?", temporary, id).getFirst();
    }

    /// Those that exist, by name.
    Map<String, Table> read(String database, List<String> names, boolean temporary) {
        Map<String, Table> found = new HashMap<>();
        Sql.inLists(
                names,
                (marks, some) -> readWhere(
                                "NAME = ? AND TBL_NAME IN (" + marks + ")",
                                temporary,
                                Lists.<Object>concat(List.of(database), List.of(some))
                                        .toArray())
                        .forEach(table -> found.put(table.name(), table)));
        return found;
    }

    /// The same few statements for one table as for hundreds.
    private List<Table> readWhere(String condition, boolean temporary, Object... arguments) {
        List<Row> rows = sql.list(
                "SELECT TBL_ID, SD_ID, NAME, TBL_NAME, TBL_TYPE, OWNER, TBLS.OWNER_TYPE, CREATE_TIME, VIEW_ORIGINAL_TEXT, VIEW_EXPANDED_TEXT"
                        + " FROM TBLS JOIN DBS ON DBS.DB_ID = TBLS.DB_ID WHERE " + condition,
                row -> row,
                arguments);
        Map<Long, Storage> storages = new HashMap<>();
        Sql.inLists(
                Lists.map(rows, row -> row.getLong(2)),
                (marks, ids) -> storages.putAll(new StorageRows(sql).readAll(marks, ids)));
        Map<Long, List<TableColumn>> keys = new HashMap<>();
        Map<Long, Map<String, String>> parameters = new HashMap<>();
        Map<Long, List<Constraint>> constraints = new HashMap<>();
        Sql.inLists(Lists.map(rows, row -> row.getLong(1)), (marks, ids) -> {
            keys.putAll(sql.grouped(
                    "SELECT TBL_ID, PKEY_NAME, PKEY_TYPE, PKEY_COMMENT FROM PARTITION_KEYS WHERE TBL_ID IN (" + marks
                            + ") ORDER BY TBL_ID, INTEGER_IDX",
                    StorageRows::column,
                    ids));
            parameters.putAll(ParameterRows.TABLE.readAll(sql, marks, ids));
            constraints.putAll(new ConstraintRows(sql).read(marks, ids));
        });
        return Lists.map(
                rows,
                row -> new Table(
                        row.getLong(1),
                        row.getString(3),
                        row.getString(4),
                        TableType.valueOf(row.getString(5)),
                        temporary,
                        new Owner(row.getString(6), Owner.Kind.valueOf(row.getString(7))),
                        row.getLong(8),
                        Objects.requireNonNull(storages.get(row.getLong(2))),
                        keys.getOrDefault(row.getLong(1), List.of()),
                        parameters.getOrDefault(row.getLong(1), Map.of()),
                        constraints.getOrDefault(row.getLong(1), List.of()),
                        row.isNull(9) ? null : new ViewText(row.getString(9), row.getString(10))));
    }

    void insert(long databaseId, Table table, long storageId) {
        ViewText view = table.view();
        sql.insert(
                "INSERT INTO TBLS (TBL_ID, DB_ID, TBL_NAME, TBL_TYPE, OWNER, OWNER_TYPE, CREATE_TIME, SD_ID, VIEW_ORIGINAL_TEXT, VIEW_EXPANDED_TEXT, SKEP_REVISION) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                table.id(),
                databaseId,
                table.name(),
                table.type().name(),
                table.owner().name(),
                table.owner().kind().name(),
                table.createTime(),
                storageId,
                view == null ? null : view.original(),
                view == null ? null : view.expanded(),
                sql.newId());
        ParameterRows.TABLE.insert(sql, table.id(), table.parameters());
        StorageRows.insertColumns(
                sql, "INSERT INTO PARTITION_KEYS VALUES (?, ?, ?, ?, ?)", table.id(), table.partitionKeys());
        new ConstraintRows(sql)
                .insert(
                        table,
                        parent -> version(parent.database(), parent.table()).map(Version::id));
    }

    /// Leaves the storage descriptor and the partitions.
    void delete(long id) {
        // Tables whose foreign keys name this one read differently once it is renamed or gone.
        sql.forEach(
                "SELECT DISTINCT CHILD_TBL_ID FROM KEY_CONSTRAINTS WHERE PARENT_TBL_ID = ?",
                row -> markChanged(row.getLong(1)),
                id);
        ParameterRows.TABLE.delete(sql, id);
        sql.update("DELETE FROM KEY_CONSTRAINTS WHERE CHILD_TBL_ID = ?", id);
        sql.update("DELETE FROM PARTITION_KEYS WHERE TBL_ID = ?", id);
        sql.update("DELETE FROM TBLS WHERE TBL_ID = ?", id);
    }

    void deleteForeignKeysTo(long id) {
        sql.update("DELETE FROM KEY_CONSTRAINTS WHERE PARENT_TBL_ID = ?", id);
    }

    /// Returns the table's new revision.
    long changeParameters(Table old, Map<String, String> parameters) {
        ParameterRows.TABLE.change(sql, old.id(), old.parameters(), parameters);
        return markChanged(old.id());
    }

    /// Returns the table's new revision.
    long markChanged(long id) {
        long revision = sql.newId();
        sql.update("UPDATE TBLS SET SKEP_REVISION = ? WHERE TBL_ID = ?", revision, id);
        return revision;
    }

    private static Version version(Row row) {
        return new Version(row.getLong(1), row.getLong(2), row.getLong(3));
    }
}
