package dev.skep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.session.ResultListener;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Skep and real Hive each write the same rows in every format, and each reads the other's files. So does Spark.
@Tag("peers")
class InterchangeTest {
    private static final String COLUMNS = """
            id INT, flag BOOLEAN, tiny TINYINT, big BIGINT, ratio FLOAT, share DOUBLE, price DECIMAL(9,2),
            wide DECIMAL(38,10), word STRING, code CHAR(4), note VARCHAR(9), raw BINARY, born DATE, seen TIMESTAMP,
            tags ARRAY<STRING>, counts MAP<STRING,INT>, place STRUCT<x:INT,names:ARRAY<STRING>>""";

    private static final String SOURCE = """
            SELECT id, if(id = 3, NULL, id = 1), CAST(-a AS TINYINT), a * 4000000000000L, CAST(a / 4 AS FLOAT), a / 8,
              CAST(a * -1.25 AS DECIMAL(9,2)), CAST(concat(a, '234567890123456789012345.0123456789') AS DECIMAL(38,10)),
              word, CAST(word AS CHAR(4)), CAST(word AS VARCHAR(9)), CAST(word AS BINARY),
              CAST(substr(moment, 1, 10) AS DATE), CAST(moment AS TIMESTAMP),
              array('t', word), map('k', a), named_struct('x', a, 'names', array(word, 'n'))
            FROM seed""";

    private static final List<String> SEED = List.of(
            "CREATE TABLE seed (id INT, a INT, word STRING, moment STRING)",
            "INSERT INTO seed VALUES (1, 1, 'bee', '2024-02-29 23:59:58.123456'),"
                    + " (2, 2, 'bïen', '1964-03-28 03:36:14.75'), (3, NULL, NULL, NULL)");

    private static final List<String> ROWS = List.of(
            "1\ttrue\t-1\t4000000000000\t0.25\t0.125\t-1.25\t1234567890123456789012345.0123456789\tbee\tbee \tbee\tbee"
                    + "\t2024-02-29\t2024-02-29 23:59:58.123456\t[\"t\",\"bee\"]\t{\"k\":1}"
                    + "\t{\"x\":1,\"names\":[\"bee\",\"n\"]}",
            "2\tfalse\t-2\t8000000000000\t0.5\t0.25\t-2.50\t2234567890123456789012345.0123456789\tbïen\tbïen\tbïen\tbïen"
                    + "\t1964-03-28\t1964-03-28 03:36:14.75\t[\"t\",\"bïen\"]\t{\"k\":2}"
                    + "\t{\"x\":2,\"names\":[\"bïen\",\"n\"]}",
            "3" + "\tNULL".repeat(13) + "\t[\"t\",null]\t{\"k\":null}\t{\"x\":null,\"names\":[null,\"n\"]}");

    private static final String COMPRESSED = "_compressed";

    /// The layouts that do not have their format's usual SerDe.
    private static final Map<String, String> SERDES = Map.of(
            "sequence_binary", "lazybinary.LazyBinarySerDe",
            "rc_text", "columnar.ColumnarSerDe");

    /// A folder's name, and the format that follows `STORED AS`.
    private static final Map<String, String> LAYOUTS = new LinkedHashMap<>();

    static {
        LAYOUTS.put("text", "TEXTFILE");
        LAYOUTS.put("parquet", "PARQUET");
        LAYOUTS.put("orc_zlib", "ORC");
        LAYOUTS.put("orc_snappy", "ORC");
        LAYOUTS.put("orc_zstd", "ORC");
        for (String codec : List.of("", COMPRESSED)) {
            LAYOUTS.put("sequence" + codec, "SEQUENCEFILE");
            LAYOUTS.put("sequence_binary" + codec, "SEQUENCEFILE");
            LAYOUTS.put("rc" + codec, "RCFILE");
            LAYOUTS.put("rc_text" + codec, "RCFILE");
            LAYOUTS.put("avro" + codec, "AVRO");
        }
    }

    @TempDir
    static Path folder;

    private static List<String> readByHive;

    @BeforeAll
    static void writeWithBoth() throws IOException, InterruptedException {
        runSkep("writer", write("skep"));
        List<String> forHive = new ArrayList<>(write("hive"));
        forHive.addAll(read("skep"));
        readByHive = runPeer("hive", forHive);
    }

    @Test
    void hiveReadsSkepsTables() {
        assertThat(readByHive).isEqualTo(expected());
    }

    @Test
    void skepReadsHivesTables() {
        assertThat(runSkep("reader", read("hive"))).isEqualTo(expected());
    }

    @Test
    void sparkFindsTheSameRowsInBoth() throws IOException, InterruptedException {
        List<String> columnar = LAYOUTS.keySet().stream()
                .filter(name -> name.equals("parquet") || name.startsWith("orc_"))
                .toList();
        List<String> queries = new ArrayList<>();
        for (String writer : List.of("skep", "hive")) {
            for (String name : columnar) {
                queries.add("SELECT to_json(struct(*)) FROM %s.`%s` ORDER BY id"
                        .formatted(LAYOUTS.get(name), location(writer, name)));
            }
        }
        List<String> rows = runPeer("spark", queries);
        int half = columnar.size() * ROWS.size();
        assertThat(rows).hasSize(2 * half);
        assertThat(rows.subList(0, half)).isEqualTo(rows.subList(half, 2 * half));
    }

    /// Hive's Avro timestamps have milliseconds.
    private static List<String> expected() {
        return LAYOUTS.keySet().stream()
                .flatMap(name ->
                        ROWS.stream().map(row -> name.startsWith("avro") ? row.replace(":58.123456", ":58.123") : row))
                .toList();
    }

    private static List<String> write(String writer) {
        List<String> statements = new ArrayList<>(SEED);
        for (String name : LAYOUTS.keySet()) {
            statements.add(declare(writer, name));
            statements.add("SET hive.exec.compress.output=" + name.endsWith(COMPRESSED));
            statements.add("INSERT INTO " + writer + "_" + name + " " + SOURCE);
        }
        return statements;
    }

    private static List<String> read(String writer) {
        List<String> statements = new ArrayList<>();
        for (String name : LAYOUTS.keySet()) {
            statements.add(declare(writer, name));
            statements.add("SELECT * FROM " + writer + "_" + name);
        }
        return statements;
    }

    private static String declare(String writer, String name) {
        String properties = name.startsWith("orc_")
                ? "TBLPROPERTIES ('orc.compress'='" + name.substring(4).toUpperCase(Locale.ROOT) + "')"
                : "";
        String serde = SERDES.get(name.replace(COMPRESSED, ""));
        String rows = serde == null ? "" : "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2." + serde + "'";
        return "CREATE EXTERNAL TABLE %s_%s (%s) %s STORED AS %s LOCATION '%s' %s"
                .formatted(writer, name, COLUMNS, rows, LAYOUTS.get(name), location(writer, name), properties);
    }

    private static String location(String writer, String name) {
        return "file://" + folder.resolve(writer).resolve(name);
    }

    private static List<String> runSkep(String home, List<String> statements) {
        Printer printer = new Printer();
        try (Skep skep = Skep.open(folder.resolve(home), Map.of("hive.local.time.zone", "UTC"));
                Session session = skep.openSession()) {
            statements.forEach(statement -> session.execute(statement, printer));
        }
        return printer.lines;
    }

    private static List<String> runPeer(String peer, List<String> statements) throws IOException, InterruptedException {
        Path script = Files.writeString(folder.resolve(peer + ".sql"), String.join(";\n", statements));
        Path out = folder.resolve(peer + ".out");
        Path log = folder.resolve(peer + ".log");
        int status = new ProcessBuilder("../peers/run", peer, script.toString())
                .redirectOutput(out.toFile())
                .redirectError(log.toFile())
                .start()
                .waitFor();
        assertThat(status).as(Files.readString(log)).isZero();
        return Files.readAllLines(out);
    }

    private static final class Printer implements ResultListener {
        private final ValueFormatter formatter = new ValueFormatter(ZoneOffset.UTC);
        private final List<String> lines = new ArrayList<>();
        private List<Field> columns = List.of();

        @Override
        public void columns(List<Field> fields) {
            columns = fields;
        }

        @Override
        public void rows(Batch batch) {
            IntStream.range(0, batch.size()).forEach(row -> lines.add(line(batch, row)));
        }

        private String line(Batch batch, int row) {
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> {
                        Type type = columns.get(i).type();
                        return formatter.format(type, Values.get(type, batch.column(i), row));
                    })
                    .collect(Collectors.joining("\t"));
        }
    }
}
