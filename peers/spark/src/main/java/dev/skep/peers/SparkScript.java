package dev.skep.peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/// Runs a file of statements, each ending its line with a semicolon, on a local Spark with default settings.
public final class SparkScript {
    public static void main(String[] arguments) throws IOException {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", "false")
                .getOrCreate();
        for (String statement : Files.readString(Path.of(arguments[0])).split(";\n")) {
            if (!statement.isBlank()) {
                for (Row row : spark.sql(statement).collectAsList()) {
                    System.out.println(row.mkString("\t"));
                }
            }
        }
        spark.stop();
    }
}
