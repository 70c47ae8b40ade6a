package dev.skep.formats;

import dev.skep.core.Environment;
import dev.skep.core.settings.Quirk;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.formats.avro.AvroOptions;
import dev.skep.formats.orc.OrcOptions;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/// All that a session adds to a table's own say in how files are decoded. It belongs in the key of any cache of
/// decoded values.
public record ReadOptions(
        ZoneId zone,
        Set<Quirk> quirks,
        boolean shortBooleans,
        boolean base64Binary,
        boolean parquetDatesProleptic,
        boolean parquetLegacyTimestamps,
        boolean parquetForeignTimestampsAsStored,
        boolean parquetByPosition,
        OrcOptions orc,
        AvroOptions avro) {
    private static final Setting<Boolean> SHORT_BOOLEANS = Setting.flag(
            "hive.lazysimple.extended_boolean_literal", false, "Whether T, F, 1 and 0 in text files are booleans.");
    private static final Setting<Boolean> BASE64_BINARY = Setting.flag(
            "hive.lazysimple.decode_binary_as_base64", true, "Whether BINARY in text files is read as Base64.");
    private static final Setting<Boolean> DATES_PROLEPTIC = Setting.flag(
            "hive.parquet.date.proleptic.gregorian.default",
            false,
            "Whether dates are proleptic in Hive's Parquet files that do not say.");
    private static final Setting<Boolean> LEGACY_TIMESTAMPS = Setting.flag(
            "hive.parquet.timestamp.legacy.conversion.enabled",
            true,
            "Whether INT96 timestamps follow the old calendar and zone rules in Hive's files that do not say.");
    private static final Setting<Boolean> SKIP_CONVERSION = Setting.flag(
            "hive.parquet.timestamp.skip.conversion",
            true,
            "Whether INT96 timestamps that parquet-java did not write are read without a shift from UTC.");
    private static final Setting<Boolean> BY_POSITION = Setting.flag(
            "parquet.column.index.access", false, "Whether Parquet columns are found by position, not by name.");

    public static final Setting<String> INFERRED_BYTES = Setting.text(
            "hive.parquet.infer.binary.as",
            "binary",
            "The type that LIKE FILE gives Parquet bytes that are not marked as text: binary or string.");

    public static final List<Setting<?>> SETTINGS = List.of(
            INFERRED_BYTES,
            SHORT_BOOLEANS,
            BASE64_BINARY,
            DATES_PROLEPTIC,
            LEGACY_TIMESTAMPS,
            SKIP_CONVERSION,
            BY_POSITION);

    public static ReadOptions of(Environment environment) {
        Settings settings = environment.settings();
        return new ReadOptions(
                environment.zone(),
                environment.quirks(),
                settings.get(SHORT_BOOLEANS),
                settings.get(BASE64_BINARY),
                settings.get(DATES_PROLEPTIC),
                settings.get(LEGACY_TIMESTAMPS),
                settings.get(SKIP_CONVERSION),
                settings.get(BY_POSITION),
                OrcOptions.of(settings),
                AvroOptions.of(settings));
    }

    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }
}
