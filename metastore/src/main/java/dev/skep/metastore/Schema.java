package dev.skep.metastore;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/// Brings a database up to this version's layout, by numbered scripts.
final class Schema {
    static final int VERSION = 1;

    private Schema() {}

    /// Fills an empty database.
    static void create(Sql sql) {
        migrate(sql, 0);
        sql.commit();
    }

    /// Safe when several processes do it at once: the first migrates, and the others find nothing left to do.
    static void upgrade(Sql sql) {
        int found = version(sql);
        sql.commit();
        if (found > VERSION) {
            throw new SkepException(
                    ErrorCode.METASTORE,
                    "The metastore " + sql.location() + " has schema version " + found + ", and this Skep knows only "
                            + VERSION,
                    "A newer Skep has used it. Upgrade this one, or set SKEP_HOME to another folder.");
        }
        if (found < VERSION) {
            sql.beginWriting();
            migrate(sql, version(sql));
            sql.commit();
        }
    }

    private static int version(Sql sql) {
        return sql.list("SELECT SCHEMA_VERSION FROM SKEP_VERSION", row -> row.getInt(1))
                .getFirst();
    }

    private static void migrate(Sql sql, int from) {
        for (int version = from + 1; version <= VERSION; version++) {
            for (String statement : script(version).strip().split(";", 0)) {
                sql.update(statement);
            }
            sql.update("UPDATE SKEP_VERSION SET SCHEMA_VERSION = ?", version);
        }
    }

    private static String script(int version) {
        try (InputStream in = Objects.requireNonNull(Schema.class.getResourceAsStream("schema-" + version + ".sql"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
