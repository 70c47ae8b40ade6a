package dev.skep.formats.avro;

import dev.skep.formats.Damage;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.evolution.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Set;

/// What a file's header tells of its calendar and time zone.
record Provenance(Map<String, String> notes, ReadOptions options) {
    static final String HIVE_ZONE = "writer.time.zone";
    static final String HIVE_PROLEPTIC = "writer.proleptic";
    static final String HIVE_LEGACY_ZONES = "writer.zone.conversion.legacy";

    private static final String SPARK_VERSION = "org.apache.spark.version";
    private static final String SPARK_LEGACY = "org.apache.spark.legacyDateTime";
    private static final String SPARK_ZONE = "org.apache.spark.timeZone";

    static final Set<String> NOTES =
            Set.of(HIVE_ZONE, HIVE_PROLEPTIC, HIVE_LEGACY_ZONES, SPARK_VERSION, SPARK_LEGACY, SPARK_ZONE);

    /// What Skep writes. Times kept as if in UTC read back the same in every zone, even those that a zone skips.
    static final Map<String, String> OWN_NOTES =
            Map.of(HIVE_ZONE, "UTC", HIVE_PROLEPTIC, "true", HIVE_LEGACY_ZONES, "false");

    boolean hasHybridCalendar() {
        if (notes.containsKey(HIVE_PROLEPTIC)) {
            return !Boolean.parseBoolean(notes.get(HIVE_PROLEPTIC));
        }
        String spark = notes.get(SPARK_VERSION);
        return spark == null ? !options.avro().proleptic() : notes.containsKey(SPARK_LEGACY) || spark.startsWith("2.");
    }

    /// @param millis whether the unit is the only one that Hive writes
    Clock clock(boolean millis) {
        if (notes.containsKey(SPARK_VERSION)) {
            boolean legacy = hasHybridCalendar();
            return new Clock(options.zone(), zone(SPARK_ZONE, options.zone()), legacy, legacy);
        }
        // Hive began to note its zone in the release that took up the new zone rules.
        boolean legacyZones = notes.containsKey(HIVE_LEGACY_ZONES)
                ? Boolean.parseBoolean(notes.get(HIVE_LEGACY_ZONES))
                : !notes.containsKey(HIVE_ZONE) && options.avro().legacyZones();
        ZoneId zone = zone(HIVE_ZONE, options.avro().timestampsAsStored() ? ZoneOffset.UTC : options.zone());
        return new Clock(zone, zone, millis && hasHybridCalendar(), millis && legacyZones);
    }

    private ZoneId zone(String note, ZoneId otherwise) {
        String name = notes.get(note);
        try {
            return name == null ? otherwise : ZoneId.of(name, ZoneId.SHORT_IDS).normalized();
        } catch (DateTimeException e) {
            throw new Damage("its writer's time zone, " + Damage.quote(String.valueOf(name)) + ", is unknown", e);
        }
    }
}
