package dev.skep.metastore.jdbc;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.MetastoreSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/// Brings a database up to this version's layout, by numbered migrations.
public final class Schema {
    /// The scripts of each version, from 1. Those of a released version never change.
    private static final List<List<String>> MIGRATIONS = List.of(
            List.of("schema-1.sql"),
            List.of(
                    "schema-2/admin.sql",
                    "schema-2/sharing.sql",
                    "schema-2/commits.sql",
                    "schema-2/transactions.sql",
                    "schema-2/access.sql",
                    "schema-2/skew.sql",
                    "schema-2/thrift.sql"),
            List.of("schema-3.sql"));

    public static final int VERSION = MIGRATIONS.size();

    /// What MySQL says of a table, column, index or row that is there already.
    private static final Set<Integer> MYSQL_DONE_BEFORE = Set.of(1050, 1060, 1061, 1062);

    /// The tables that administrators of Hive query, and on PostgreSQL write in quotes.
    private static final List<String> HIVE_TABLES = List.of(
            "DBS",
            "DATABASE_PARAMS",
            "TBLS",
            "TABLE_PARAMS",
            "PARTITION_KEYS",
            "PARTITIONS",
            "PARTITION_PARAMS",
            "SDS",
            "SD_PARAMS",
            "CDS",
            "COLUMNS_V2",
            "SERDES",
            "SERDE_PARAMS",
            "BUCKETING_COLS",
            "SORT_COLS",
            "SKEWED_COL_NAMES",
            "FUNCS",
            "FUNC_RU");

    private Schema() {}

    /// Fills an empty database, and refuses any that is not at this version.
    public static void require(Sql sql) {
        int found = version(sql);
        if (found == 0) {
            migrate(sql, VERSION);
        } else if (found < VERSION) {
            throw new SkepException(
                    ErrorCode.METASTORE,
                    "The metastore " + sql.location() + " has schema version " + found + ", and this Skep needs "
                            + VERSION,
                    "Older Skeps cannot use it afterwards, so stop them all. Then run: skep metastore upgrade");
        }
    }

    /// Returns the version that the database had, which is 0 if it was empty.
    public static int upgrade(Sql sql) {
        int found = version(sql);
        if (found < VERSION) {
            migrate(sql, VERSION);
        }
        return found;
    }

    /// Safe when several processes do it at once: the first migrates, and the others find nothing left to do.
    static void migrate(Sql sql, int target) {
        if (sql.dialect() == Dialect.SQLITE) {
            sql.migrating(() -> runScripts(sql, target));
            return;
        }
        try (Sql own = sql.dedicated()) {
            if (own.dialect() == Dialect.POSTGRESQL) {
                own.list(
                        "SELECT 1 FROM pg_advisory_lock(hashtext('skep schema'), hashtext(current_schema()))",
                        _ -> true);
            } else if (own.list(
                                    "SELECT GET_LOCK(CONCAT('skep-', SHA2(DATABASE(), 224)), ?)",
                                    row -> row.getInt(1),
                                    Connector.LOCK_WAIT_SECONDS)
                            .getFirst()
                    != 1) {
                throw new SkepException(
                        ErrorCode.METASTORE,
                        "Another process is still changing the schema of the metastore " + sql.location());
            }
            own.migrating(() -> runScripts(own, target));
        }
    }

    static void checkNotNewer(Sql sql, int found) {
        if (found > VERSION) {
            throw new SkepException(
                    ErrorCode.METASTORE,
                    "The metastore " + sql.location() + " has schema version " + found + ", and this Skep knows only "
                            + VERSION,
                    "A newer Skep has used it. Upgrade this one, or "
                            + (sql.dialect() == Dialect.SQLITE
                                    ? "set SKEP_HOME to another folder."
                                    : "name another database."));
        }
    }

    private static int version(Sql sql) {
        List<String> tables = sql.tableNames();
        if (!tables.contains("SKEP_VERSION")) {
            if (tables.contains("TBLS")
                    || tables.contains("DBS")
                    || tables.contains("VERSION")
                    || tables.contains("SEQUENCE_TABLE")) {
                throw new SkepException(
                        ErrorCode.METASTORE,
                        "The database " + sql.location()
                                + " holds a metastore that Hive made, and Skep leaves it untouched",
                        "To work on its tables, start Hive's metastore service and set hive.metastore.uris. To take them over, name an empty database in "
                                + MetastoreSettings.URL.key()
                                + " and run: skep metastore copy --from thrift://HOST:9083");
            }
            return 0;
        }
        int found = sql.first("SELECT SCHEMA_VERSION FROM SKEP_VERSION", row -> row.getInt(1))
                .orElse(0);
        checkNotNewer(sql, found);
        return found;
    }

    private static void runScripts(Sql sql, int target) {
        int from = version(sql);
        if (from >= target) {
            return;
        }
        UnaryOperator<String> translation = translation(sql);
        boolean quotedViews = sql.dialect() == Dialect.POSTGRESQL;
        if (quotedViews) {
            HIVE_TABLES.forEach(table -> sql.update("DROP VIEW IF EXISTS \"" + table + "\""));
        }
        for (List<String> scripts : MIGRATIONS.subList(from, target)) {
            for (String script : scripts) {
                statements(script).forEach(statement -> run(sql, translation.apply(statement)));
            }
        }
        if (quotedViews && target == VERSION) {
            HIVE_TABLES.forEach(table -> createQuotedView(sql, table));
        }
        sql.update("UPDATE SEQUENCE_TABLE SET NEXT_VAL = NEXT_VAL + 1");
        if (sql.update("UPDATE SKEP_VERSION SET SCHEMA_VERSION = ?", target) == 0) {
            sql.update("INSERT INTO SKEP_VERSION VALUES (?)", target);
        }
    }

    /// MySQL commits each change of a schema, so an interrupted migration is finished by running it again.
    private static void run(Sql sql, String statement) {
        try {
            sql.update(statement);
        } catch (SkepException e) {
            if (!(sql.dialect() == Dialect.MYSQL
                    && e.getCause() instanceof SQLException cause
                    && MYSQL_DONE_BEFORE.contains(cause.getErrorCode()))) {
                throw e;
            }
        }
    }

    /// Makes text hold any script and compare by code point, whatever the server's defaults are.
    private static UnaryOperator<String> translation(Sql sql) {
        return switch (sql.dialect()) {
            case SQLITE -> UnaryOperator.identity();
            case POSTGRESQL -> {
                String encoding = sql.list("SHOW server_encoding", row -> row.getString(1))
                        .getFirst();
                if (!encoding.equals("UTF8") && !encoding.equals("SQL_ASCII")) {
                    throw new SkepException(
                            ErrorCode.METASTORE,
                            "The database " + sql.location() + " has the encoding " + encoding
                                    + ", which cannot hold every name",
                            "Create it with ENCODING 'UTF8'.");
                }
                yield statement -> statement
                        .replaceAll("\\bVARCHAR\\(\\d+\\)", "$0 COLLATE \"C\"")
                        .replaceAll("\\bBLOB\\b", "BYTEA");
            }
            case MYSQL -> {
                List<String> unpadded = sql.list(
                        "SHOW COLLATION WHERE \"Collation\" IN ('utf8mb4_nopad_bin', 'utf8mb4_0900_bin')",
                        row -> row.getString(1));
                String options = " ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARACTER SET utf8mb4 COLLATE "
                        + (unpadded.isEmpty() ? "utf8mb4_bin" : unpadded.getFirst());
                // A key has room for an id and 766 characters of four bytes.
                yield statement ->
                        statement.replaceAll("\\b(TEXT|BLOB)\\b", "LONG$1").replace("VARCHAR(767)", "VARCHAR(766)")
                                + (statement.startsWith("CREATE TABLE") ? options : "");
            }
        };
    }

    /// PostgreSQL folds bare names to lower case. With this view `TBLS` and Hive's `"TBLS"` both work.
    private static void createQuotedView(Sql sql, String table) {
        List<String> columns = Lists.map(
                sql.columnNames(table), column -> "\"" + column + "\" AS \"" + column.toUpperCase(Locale.ROOT) + "\"");
        sql.update("CREATE VIEW \"" + table + "\" AS SELECT " + String.join(", ", columns) + " FROM " + table);
    }

    /// The names of the tables that the migrations make. The database may hold others.
    public static List<String> tables() {
        List<String> tables = new ArrayList<>();
        for (List<String> scripts : MIGRATIONS) {
            for (String script : scripts) {
                for (String statement : statements(script)) {
                    if (statement.startsWith("CREATE TABLE ")) {
                        tables.add(statement.split("[\\s(]+", 4)[2]);
                    }
                }
            }
        }
        return tables;
    }

    /// A comment takes a whole line, and a semicolon ends a statement wherever else it stands.
    static List<String> statements(String script) {
        try (InputStream in = Objects.requireNonNull(Schema.class.getResourceAsStream(script))) {
            StringBuilder code = new StringBuilder();
            for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", 0)) {
                if (!line.strip().startsWith("--")) {
                    code.append(line).append('\n');
                }
            }
            List<String> statements = Lists.map(List.of(code.toString().split(";", 0)), String::strip);
            return Lists.filter(statements, statement -> !statement.isEmpty());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
