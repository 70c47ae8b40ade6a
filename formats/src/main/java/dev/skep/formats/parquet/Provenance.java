package dev.skep.formats.parquet;

import dev.skep.formats.Damage;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.evolution.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;

/// Who wrote a file, which decides the calendar and the time zone of its dates and timestamps.
///
/// @param notes those of the footer's key-value pairs that tell
public record Provenance(String createdBy, Map<String, String> notes) {
    public static final String HIVE_ZONE = "writer.time.zone";
    public static final String HIVE_PROLEPTIC_DATES = "writer.date.proleptic";
    public static final String HIVE_LEGACY_ZONES = "writer.zone.conversion.legacy";

    private static final String SPARK_VERSION = "org.apache.spark.version";
    private static final String SPARK_LEGACY_DATES = "org.apache.spark.legacyDateTime";
    private static final String SPARK_LEGACY_INT96 = "org.apache.spark.legacyINT96";
    private static final String SPARK_ZONE = "org.apache.spark.timeZone";

    static boolean reads(String key) {
        return key.startsWith("writer.") || (key.startsWith("org.apache.spark.") && !key.endsWith(".metadata"));
    }

    boolean hasHybridDates(ReadOptions options) {
        if (notes.containsKey(HIVE_PROLEPTIC_DATES)) {
            return !Boolean.parseBoolean(notes.get(HIVE_PROLEPTIC_DATES));
        }
        return isSpark()
                ? isLegacySpark(SPARK_LEGACY_DATES, "3.0")
                : isParquetJava() && !isTrino() && !options.parquetDatesProleptic();
    }

    /// How to read an INT64 timestamp that counts from 1970 in UTC.
    Clock int64Clock(ReadOptions options) {
        boolean legacy = isSpark() && isLegacySpark(SPARK_LEGACY_DATES, "3.0");
        return new Clock(options.zone(), legacy ? zone(SPARK_ZONE, options) : options.zone(), legacy, legacy);
    }

    Clock int96Clock(ReadOptions options) {
        if (isSpark()) {
            boolean legacy = isLegacySpark(SPARK_LEGACY_INT96, "3.1");
            return new Clock(options.zone(), legacy ? zone(SPARK_ZONE, options) : options.zone(), legacy, legacy);
        }
        if (!isParquetJava()) {
            ZoneId zone = options.parquetForeignTimestampsAsStored() ? ZoneOffset.UTC : options.zone();
            return new Clock(zone, zone, false, false);
        }
        // Hive began to note its zone in the release that took up the new zone rules.
        boolean legacyZones = notes.containsKey(HIVE_LEGACY_ZONES)
                ? Boolean.parseBoolean(notes.get(HIVE_LEGACY_ZONES))
                : !notes.containsKey(HIVE_ZONE) && options.parquetLegacyTimestamps();
        ZoneId zone = zone(HIVE_ZONE, options);
        return new Clock(zone, zone, !isTrino(), legacyZones);
    }

    private boolean isSpark() {
        return notes.containsKey(SPARK_VERSION);
    }

    private boolean isLegacySpark(String note, String firstProlepticVersion) {
        String version = notes.getOrDefault(SPARK_VERSION, "");
        return notes.containsKey(note) || (version.indexOf('.') == 1 && version.compareTo(firstProlepticVersion) < 0);
    }

    /// It names itself after parquet-java, but has only ever known the Gregorian calendar.
    private boolean isTrino() {
        return createdBy.startsWith("parquet-mr-trino");
    }

    private boolean isParquetJava() {
        return createdBy.startsWith("parquet-mr");
    }

    private ZoneId zone(String note, ReadOptions options) {
        String name = notes.get(note);
        try {
            return name == null ? options.zone() : ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new Damage("its writer's time zone, " + name + ", is unknown", e);
        }
    }
}
