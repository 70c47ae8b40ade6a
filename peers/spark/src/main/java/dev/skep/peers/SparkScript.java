package dev.skep.peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/// Runs a file of statements, each ending its line with a semicolon, on a Spark that is local unless
/// `spark.*` system properties say otherwise.
/// A second argument names a metastore, or is `embedded`, and turns on Hive support.
public final class SparkScript {
    public static void main(String[] arguments) throws IOException {
        SparkSession.Builder builder = SparkSession.builder()
                .master(System.getProperty("spark.master", "local[*]"))
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", "false");
        if (arguments.length > 1) {
            builder.enableHiveSupport()
                    .config("spark.hadoop.hive.metastore.uris", arguments[1].equals("embedded") ? "" : arguments[1])
                    .config("spark.hadoop.hive.exec.scratchdir", Path.of("scratch").toAbsolutePath().toString());
        }
        SparkSession spark = builder.getOrCreate();
        for (String statement : Files.readString(Path.of(arguments[0])).split(";\n")) {
            if (statement.startsWith("-- fails")) {
                try {
                    spark.sql(statement).collectAsList();
                } catch (Exception e) {
                    System.out.println("FAILED: " + e.getMessage().replace('\n', ' '));
                }
            } else if (!statement.isBlank()) {
                long start = System.nanoTime();
                List<Row> rows = spark.sql(statement).collectAsList();
                double seconds = (System.nanoTime() - start) / 1e9;
                rows.forEach(row -> System.out.println(row.mkString("\t")));
                System.err.printf(Locale.ROOT, "Time taken: %.4f seconds, Fetched: %d row(s)%n", seconds, rows.size());
            }
        }
        spark.stop();
    }
}
