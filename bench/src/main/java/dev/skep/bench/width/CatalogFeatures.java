package dev.skep.bench.width;

import dev.skep.core.Lists;
import java.io.IOException;
import java.util.List;

/// Work whose size is a number of statements, tables or partitions, or a statement's length.
final class CatalogFeatures {
    static final List<Feature> ALL = List.of(
            new Feature("ddl", 2, "tables", CatalogFeatures::define),
            new Feature("show", 100, "tables", CatalogFeatures::show),
            new Feature("insert", 10, "statements", CatalogFeatures::insert),
            new Feature("select", 10, "statements", CatalogFeatures::select),
            new Feature("values", 100, "rows", CatalogFeatures::values),
            new Feature("columns", 10, "columns", CatalogFeatures::columns),
            new Feature("partitions", 10, "partitions", CatalogFeatures::partitions));

    private static final int ROWS_IN_A_PARTITION = 100;

    private CatalogFeatures() {}

    private static void define(Trial trial) throws IOException, InterruptedException {
        trial.time("create", trial.each(i -> "CREATE TABLE {t}_" + i + " ({columns})"));
        String add = trial.either(" ADD COLUMNS (crew INT)", " ADD COLUMN crew INT");
        trial.time("alter", trial.each(i -> "ALTER TABLE {t}_" + i + add));
        trial.time("describe", trial.each(i -> "DESCRIBE {t}_" + i)).expectRows(9L * trial.size());
        trial.time("drop", trial.each(i -> "DROP TABLE {t}_" + i));
    }

    private static void show(Trial trial) throws IOException, InterruptedException {
        trial.abandonHiveAbove(1000);
        String database = "tables_" + trial.size();
        List<String> tables = trial.each(i -> "CREATE TABLE " + database + ".gauge_" + i + " ({columns})");
        trial.once(database, Lists.concat(List.of("CREATE SCHEMA " + database), tables));
        trial.time("tables", "SHOW TABLES FROM " + database).expectRows(trial.size());
        trial.time("describe one", "DESCRIBE " + database + ".gauge_0").expectRows(8);
    }

    private static void insert(Trial trial) throws IOException, InterruptedException {
        trial.run("CREATE TABLE {t} (id BIGINT, remark STRING)");
        trial.time("one row each", trial.each(i -> "INSERT INTO {t} VALUES (" + i + ", 'visit " + i + "')"));
        trial.time("read them", "SELECT * FROM {t}").expect(numbersBelow(trial.size()));
        trial.drop("{t}");
    }

    private static void select(Trial trial) throws IOException, InterruptedException {
        trial.once(
                "visits",
                List.of(
                        "CREATE TABLE visits (id BIGINT, remark STRING)",
                        "INSERT INTO visits VALUES (0, 'dry'), (1, 'in flood'), (2, 'frozen')"));
        trial.time("one row each", trial.each(i -> "SELECT id + " + i + ", remark FROM visits WHERE id = 0"))
                .expect(numbersBelow(trial.size()));
    }

    private static void values(Trial trial) throws IOException, InterruptedException {
        trial.abandonHiveAbove(1000);
        trial.run("CREATE TABLE {t} (id BIGINT, remark STRING, flow DECIMAL(9,2))");
        List<String> rows = trial.each(i -> "(" + i + ", 'visit " + i + "', " + i % 900 + ".25)");
        trial.time("one insert", "INSERT INTO {t} VALUES " + String.join(", ", rows));
        trial.run("SELECT * FROM {t}").expect(numbersBelow(trial.size()));
        trial.drop("{t}");
    }

    private static void columns(Trial trial) throws IOException, InterruptedException {
        trial.abandonHiveAbove(100);
        int rows = 1000;
        String list = String.join(", ", trial.each(i -> "id + " + i + " AS c" + i));
        trial.time(
                "create as select",
                "CREATE TABLE {t}" + trial.either(" STORED AS PARQUET", "") + " AS SELECT " + list + " FROM "
                        + trial.prepareSource(rows));
        trial.time("print", "SELECT * FROM {t}").expect(numbersBelow(rows));
        trial.drop("{t}");
    }

    /// DuckDB has partitions only as folders, so it takes part until the catalog is the subject.
    private static void partitions(Trial trial) throws IOException, InterruptedException {
        int rows = ROWS_IN_A_PARTITION * trial.size();
        String select = "SELECT id, remark, flow, id % " + trial.size() + " AS basin FROM " + trial.prepareSource(rows);
        String table = trial.either("{t}", "read_parquet('{folder}/*/*', hive_partitioning = true)");
        if (!trial.isDuckDb()) {
            trial.run("CREATE EXTERNAL TABLE {t} (id BIGINT, remark STRING, flow DECIMAL(9,2))"
                    + " PARTITIONED BY (basin INT) STORED AS PARQUET LOCATION 'file://{folder}'");
        }
        String allowMany =
                "SET hive.exec.max.dynamic.partitions=%1$s;\nSET hive.exec.max.dynamic.partitions.pernode=%1$s;\n"
                        .formatted(Math.max(1000, trial.size()));
        trial.time(
                "dynamic insert",
                trial.either(
                        allowMany + "INSERT INTO {t} PARTITION (basin) " + select,
                        "COPY (" + select + ") TO '{folder}' (FORMAT parquet, PARTITION_BY basin)"));
        trial.time("read one", "SELECT id FROM " + table + " WHERE basin = 0").expectRows(ROWS_IN_A_PARTITION);
        trial.time("read all", "SELECT sum(id) FROM " + table)
                .expect(Tally.single(numbersBelow(rows).sum()));
        if (!trial.isDuckDb()) {
            trial.time("drop", "ALTER TABLE {t} DROP PARTITION (basin >= 0)");
            trial.time("repair", "MSCK REPAIR TABLE {t}");
            trial.time("show", "SHOW PARTITIONS {t}").expectRows(trial.size());
        }
    }

    static Tally numbersBelow(long count) {
        return new Tally(count, count * (count - 1) / 2);
    }
}
