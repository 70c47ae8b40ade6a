package dev.skep.bench.width;

import java.io.IOException;
import java.util.List;

/// Each format's writer, and its reader on the files just written, which no cache can hold yet.
final class FormatFeatures {
    /// DuckDB is told the types, as Skep is.
    static final String TYPES = "columns = {" + Readings.COLUMNS.replaceAll("(\\w+) (\\S+?)(, |$)", "$1: '$2'$3") + "}";

    static final String READ_TEXT = "auto_detect = false, header = false, delim = '\t', nullstr = '\\N', " + TYPES;
    static final String WRITE_TEXT = "FORMAT csv, HEADER false, DELIMITER '\t', NULLSTR '\\N'";
    static final String TABS = "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'";

    private static final DuckDbFile CSV =
            new DuckDbFile("csv", "FORMAT csv", "auto_detect = false, header = true, " + TYPES);

    static final List<Feature> ALL = List.of(
            format("text", TABS, "", new DuckDbFile("csv", WRITE_TEXT, READ_TEXT)),
            compressed("gzip", "GzipCodec"),
            format("csv", "STORED AS CSV", "", CSV).without(Route.HIVE),
            format("opencsv", "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'", "", CSV),
            format(
                    "json",
                    "STORED AS JSONFILE",
                    "",
                    new DuckDbFile("json", "FORMAT json", "format = 'newline_delimited', " + TYPES)),
            format(
                    "parquet",
                    "STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='SNAPPY')",
                    "",
                    new DuckDbFile("parquet", "FORMAT parquet", "hive_partitioning = false")),
            new Feature("nested", TableFeatures.ROWS, "rows", FormatFeatures::nested),
            beyondDuckDb("orc"),
            beyondDuckDb("avro"),
            beyondDuckDb("sequencefile"),
            beyondDuckDb("rcfile"));

    /// @param reader what follows `read_` in the name of its function
    private record DuckDbFile(String reader, String writeOptions, String readOptions) {}

    private FormatFeatures() {}

    private static Feature compressed(String name, String codec) {
        String settings = "SET hive.exec.compress.output=true;\n"
                + "SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress." + codec + ";\n";
        return format(
                name,
                TABS,
                settings,
                new DuckDbFile(
                        "csv", WRITE_TEXT + ", COMPRESSION " + name, READ_TEXT + ", compression = '" + name + "'"));
    }

    private static Feature beyondDuckDb(String name) {
        return new Feature(name, TableFeatures.ROWS, "rows", trial -> inTable(trial, "STORED AS " + name, ""))
                .without(Route.DUCKDB);
    }

    private static Feature format(String name, String storage, String settings, DuckDbFile file) {
        return new Feature(name, TableFeatures.ROWS, "rows", trial -> {
            if (trial.isDuckDb()) {
                inFile(trial, file);
            } else {
                inTable(trial, storage, settings);
            }
        });
    }

    private static void inTable(Trial trial, String storage, String settings) throws IOException, InterruptedException {
        trial.prepareSource();
        trial.run("CREATE TABLE {t} ({columns}) " + storage);
        trial.time("write", settings + "INSERT INTO {t} SELECT * FROM {source}");
        trial.run("SET hive.exec.compress.output=false");
        trial.time("read", Readings.CHECKSUM + "{t}").expect(trial.checksum());
        trial.drop("{t}");
    }

    /// An array, a struct and a map, as Parquet.
    private static void nested(Trial trial) throws IOException, InterruptedException {
        trial.prepareSource();
        trial.time(
                "write",
                trial.either(
                        "CREATE TABLE {t} STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='SNAPPY') AS SELECT array(id, gauge) AS ids, named_struct('river', river, 'depth', depth) AS place, map('gauge', gauge) AS tags FROM {source}",
                        "COPY (SELECT [id, gauge] AS ids, {river: river, depth: depth} AS place, MAP {'gauge': gauge} AS tags FROM {source}) TO '{folder}/copy.parquet'"));
        String sums = "SELECT sum(ids[%d]) + sum(length(place.river)) + sum(tags['gauge']) AS checksum FROM %s";
        trial.time("read", trial.either(sums.formatted(0, "{t}"), sums.formatted(1, "'{folder}/copy.parquet'")))
                .expect(trial.answer("SELECT sum(id) + sum(length(river)) + sum(gauge) FROM {source}"));
        if (!trial.isDuckDb()) {
            trial.drop("{t}");
        }
    }

    private static void inFile(Trial trial, DuckDbFile file) throws IOException, InterruptedException {
        trial.prepareSource();
        trial.time("write", "COPY {source} TO '{folder}/copy' (" + file.writeOptions + ")");
        trial.time("read", Readings.CHECKSUM + "read_" + file.reader + "('{folder}/copy', " + file.readOptions + ")")
                .expect(trial.checksum());
    }
}
