package dev.skep.bench.data;

/// One query, without a closing semicolon, in the spelling of each engine.
public record BenchQuery(String name, String hiveSql, String duckDbSql) {}
