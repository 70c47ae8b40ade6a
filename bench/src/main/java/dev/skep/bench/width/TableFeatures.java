package dev.skep.bench.width;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/// Work whose size is a number of rows.
final class TableFeatures {
    static final int ROWS = 10_000;

    static final List<Feature> ALL = List.of(
            new Feature("load", ROWS, "rows", TableFeatures::load),
            new Feature("directory", ROWS, "rows", TableFeatures::directory),
            new Feature("export", ROWS, "rows", TableFeatures::export),
            new Feature("buckets", ROWS, "rows", TableFeatures::buckets).without(Route.DUCKDB),
            new Feature("acid", ROWS, "rows", TableFeatures::change),
            new Feature("analyze", ROWS, "rows", TableFeatures::analyze),
            new Feature("transform", ROWS, "rows", TableFeatures::transform).without(Route.DUCKDB),
            new Feature("print", 100_000, "rows", TableFeatures::print));

    private TableFeatures() {}

    private static void load(Trial trial) throws IOException, InterruptedException {
        Path file = trial.readings().text(trial.size());
        trial.run("CREATE TABLE {t} ({columns}) " + trial.either(FormatFeatures.TABS, ""));
        trial.time(
                "a local file",
                trial.either(
                        "LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE {t}",
                        "COPY {t} FROM '" + file + "' (AUTO_DETECT false, " + FormatFeatures.WRITE_TEXT + ")"));
        trial.run(Readings.CHECKSUM + "{t}").expect(trial.checksum());
        trial.drop("{t}");
    }

    private static void directory(Trial trial) throws IOException, InterruptedException {
        trial.prepareSource();
        trial.time(
                "overwrite",
                trial.either(
                        "INSERT OVERWRITE DIRECTORY 'file://{folder}' " + FormatFeatures.TABS
                                + " SELECT * FROM {source}",
                        "COPY {source} TO '{folder}/copy' (" + FormatFeatures.WRITE_TEXT + ")"));
        trial.readings().checksumOfText(trial.folder()).expect(trial.checksum());
    }

    /// DuckDB exports only whole databases. It does so by these statements for each table.
    private static void export(Trial trial) throws IOException, InterruptedException {
        trial.prepareSource();
        trial.time(
                "export",
                trial.either(
                        "EXPORT TABLE {source} TO 'file://{folder}/out'", "COPY {source} TO '{folder}/out.parquet'"));
        trial.time(
                "import",
                trial.either(
                        "IMPORT EXTERNAL TABLE {t} FROM 'file://{folder}/out' LOCATION 'file://{folder}/in'",
                        "CREATE TABLE {t} AS FROM '{folder}/out.parquet'"));
        trial.run(Readings.CHECKSUM + "{t}").expect(trial.checksum());
        trial.drop("{t}");
    }

    private static void buckets(Trial trial) throws IOException, InterruptedException {
        trial.prepareSource();
        trial.run(
                "CREATE TABLE {t} ({columns}) CLUSTERED BY (gauge) SORTED BY (gauge) INTO 8 BUCKETS STORED AS PARQUET");
        trial.time("sorted insert", "INSERT INTO {t} SELECT * FROM {source}");
        trial.run(Readings.CHECKSUM + "{t}").expect(trial.checksum());
        trial.drop("{t}");
    }

    /// Each statement changes one row in a hundred, and the `MERGE` adds as many.
    private static void change(Trial trial) throws IOException, InterruptedException {
        trial.prepareSource();
        String changes =
                "SELECT id + id %% 2 * %s AS id, gauge, river, remark, flow, depth, serviced, taken FROM {source} WHERE id %% 100 IN (2, 3)"
                        .formatted(100L * trial.size());
        trial.once("changes " + trial.size(), List.of("CREATE TABLE {source}_changes AS " + changes));
        trial.run("CREATE TABLE {t} ({columns})"
                + trial.either(" STORED AS ORC TBLPROPERTIES ('transactional'='true')", ""));
        trial.time("insert", "INSERT INTO {t} SELECT * FROM {source}");
        trial.time("update", "UPDATE {t} SET gauge = gauge + 1 WHERE id % 100 = 1");
        trial.time(
                "merge",
                "MERGE INTO {t} t USING {source}_changes s ON t.id = s.id WHEN MATCHED THEN UPDATE SET gauge = s.gauge + 1"
                        + " WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.gauge, s.river, s.remark, s.flow, s.depth, s.serviced, s.taken)");
        trial.time("delete", "DELETE FROM {t} WHERE id % 100 = 4");
        String result =
                "(SELECT * REPLACE (gauge + (id % 100 IN (1, 2))::INT AS gauge) FROM {source} WHERE id % 100 <> 4"
                        + " UNION ALL FROM (" + changes + ") WHERE id % 100 = 3)";
        trial.time("read", Readings.CHECKSUM + "{t}").expect(trial.answer(Readings.CHECKSUM + result));
        trial.drop("{t}");
    }

    private static void analyze(Trial trial) throws IOException, InterruptedException {
        Path files = trial.readings().parquet(trial.size());
        trial.run(trial.either(
                "CREATE EXTERNAL TABLE {t} ({columns}) STORED AS PARQUET LOCATION 'file://" + files + "'",
                "CREATE TABLE {t} AS FROM '" + files + "/*.parquet'"));
        trial.time("columns", trial.either("ANALYZE TABLE {t} COMPUTE STATISTICS FOR COLUMNS", "ANALYZE {t}"));
        trial.drop("{t}");
    }

    private static void transform(Trial trial) throws IOException, InterruptedException {
        trial.prepareSource();
        String through =
                "(SELECT TRANSFORM (id, gauge, river, remark, flow, depth, serviced, taken) USING 'cat' AS ({columns}) FROM {source}) piped";
        trial.time("through cat", Readings.CHECKSUM + through).expect(trial.checksum());
    }

    private static void print(Trial trial) throws IOException, InterruptedException {
        trial.prepareSource();
        trial.time("four columns", "SELECT id, river, flow, serviced FROM {source}")
                .expect(CatalogFeatures.numbersBelow(trial.size()));
    }
}
