package dev.skep.bench.width;

/// A way for statements to reach an engine, and so a column of the table.
enum Route {
    SHELL("Shell"),
    BEELINE("Beeline"),
    JDBC("Hive's JDBC"),
    EMBEDDED("Embedded"),
    API("JSON API"),
    HADOOP("`hadoop`"),
    DUCKDB("DuckDB"),
    HIVE("Hive");

    final String title;

    Route(String title) {
        this.title = title;
    }

    boolean isPeer() {
        return this == DUCKDB || this == HIVE;
    }
}
