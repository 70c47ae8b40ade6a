package dev.skep.bench.data;

import dev.skep.core.Lists;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// A suite's tables at one scale, in a folder of their own. Each format is made when first asked for.
public final class DataSet {
    private static final String DONE = "_DONE";

    private final Suite suite;
    private final double scale;
    private final Path folder;
    private final Path peerRunner;

    /// @param peerRunner the script `peers/run`
    public DataSet(Suite suite, double scale, Path dataFolder, Path peerRunner) {
        this.suite = suite;
        this.scale = scale;
        this.peerRunner = peerRunner;
        String scaleText = BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
        this.folder = dataFolder.toAbsolutePath().resolve(suite.name() + "-sf" + scaleText);
    }

    public Suite suite() {
        return suite;
    }

    public Path folder() {
        return folder;
    }

    public Path folder(DataFormat format, GeneratedTable table) {
        return folder.resolve(format.toString()).resolve(table.name());
    }

    public List<BenchQuery> queries(int round) {
        return suite.queries(scale, round);
    }

    /// Makes the files of `format`, unless an earlier run finished them.
    public void ensure(DataFormat format) throws IOException, InterruptedException {
        Path done = folder.resolve(format.toString()).resolve(DONE);
        if (Files.exists(done)) {
            return;
        }
        if (format == DataFormat.TEXT) {
            writeText();
        } else {
            ensure(DataFormat.TEXT);
            convertWithSpark(format);
        }
        Files.createFile(done);
    }

    /// HiveQL that declares the tables over the files of `format`.
    public List<String> declarations(DataFormat format) {
        String storage = format == DataFormat.TEXT
                ? "ROW FORMAT DELIMITED FIELDS TERMINATED BY '" + GeneratedTable.DELIMITER + "' NULL DEFINED AS ''"
                : "STORED AS " + format.name();
        return suite.tables().stream()
                .map(table -> "CREATE EXTERNAL TABLE %s (%s) %s LOCATION %s"
                        .formatted(table.name(), table.columnDefinitions(), storage, location(format, table)))
                .toList();
    }

    /// The same in Spark SQL.
    public List<String> sparkViews(DataFormat format) {
        String source = format == DataFormat.TEXT
                ? "csv OPTIONS (sep '" + GeneratedTable.DELIMITER + "', quote '',"
                : format + " OPTIONS (";
        return Lists.map(
                suite.tables(),
                table -> "CREATE TEMPORARY VIEW %s (%s) USING %s path %s)"
                        .formatted(table.name(), table.columnDefinitions(), source, location(format, table)));
    }

    /// Writes `FORMAT.hql` and the first round's queries beside the data, for running by hand.
    public void writeScripts(DataFormat format) throws IOException {
        Files.writeString(folder.resolve(format + ".hql"), script(declarations(format)));
        Path queries = Files.createDirectories(folder.resolve("queries"));
        for (BenchQuery query : queries(0)) {
            Files.writeString(queries.resolve(query.name() + ".sql"), script(List.of(query.hiveSql())));
        }
    }

    private void writeText() throws IOException {
        for (GeneratedTable table : suite.tables()) {
            Path into = Files.createDirectories(folder(DataFormat.TEXT, table));
            System.err.println("Generating " + into);
            Iterator<String> lines = table.lines().apply(scale).iterator();
            for (int file = 0; lines.hasNext(); file++) {
                try (Writer out = Files.newBufferedWriter(into.resolve(table.name() + "-" + file + ".tbl"))) {
                    for (long row = 0; row < table.rowsPerFile() && lines.hasNext(); row++) {
                        out.append(lines.next()).append('\n');
                    }
                }
            }
        }
    }

    private void convertWithSpark(DataFormat format) throws IOException, InterruptedException {
        System.err.println("Writing " + folder.resolve(format.toString()) + " with Spark");
        List<String> statements = new ArrayList<>(sparkViews(DataFormat.TEXT));
        for (GeneratedTable table : suite.tables()) {
            statements.add("SET spark.sql.files.maxRecordsPerFile=" + table.rowsPerFile());
            statements.add("INSERT OVERWRITE DIRECTORY %s USING %s SELECT * FROM %s"
                    .formatted(location(format, table), format, table.name()));
        }
        Path script = Files.writeString(folder.resolve("spark-" + format + ".sql"), script(statements));
        int status = new ProcessBuilder(peerRunner.toString(), "spark", script.toString())
                .inheritIO()
                .start()
                .waitFor();
        if (status != 0) {
            throw new IOException("Spark failed on " + script + " with exit code " + status);
        }
        Files.delete(script);
    }

    private String location(DataFormat format, GeneratedTable table) {
        return Literals.location(folder(format, table));
    }

    public static String script(List<String> statements) {
        return String.join(";\n", statements) + ";\n";
    }
}
