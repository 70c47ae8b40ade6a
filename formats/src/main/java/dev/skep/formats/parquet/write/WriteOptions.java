package dev.skep.formats.parquet.write;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.core.settings.SkepSettings;
import dev.skep.formats.SplitReader;
import dev.skep.formats.parquet.PageCodecs;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.CompressionCodec;

/// How a file is written: by the table's properties or, where it has none, the session's settings.
///
/// @param ticksPerSecond of INT64 timestamps, or 0 for INT96 ones
record WriteOptions(
        CompressionCodec compression,
        long rowGroupBytes,
        int pageBytes,
        boolean dictionaries,
        List<String> bloomFilterColumns,
        long ticksPerSecond,
        ZoneId zone,
        int threads) {
    /// A row group is read by one thread, and is held in memory until it ends. A small one also reaches the disk while
    /// other threads still encode.
    static final long MOST_GROUP_ROWS = 4L * SplitReader.CHUNK_ROWS;

    private static final Setting<CompressionCodec> COMPRESSION = new Setting<>(
            "parquet.compression", "UNCOMPRESSED", WriteOptions::parseCodec, "The codec of Parquet pages.");
    private static final Setting<Long> BLOCK_SIZE = Setting.size("parquet.block.size", "128m", "Bytes in a row group.");
    private static final Setting<Long> PAGE_SIZE = Setting.size("parquet.page.size", "1m", "Bytes in a page.");
    private static final Setting<Boolean> DICTIONARIES =
            Setting.flag("parquet.enable.dictionary", true, "Whether repeated values are written as codes.");
    private static final Setting<String> BLOOM_FILTER_COLUMNS =
            Setting.text("parquet.bloom.filter.columns", "", "The columns that get Bloom filters, parted by commas.");
    private static final Setting<Boolean> INT64_TIMESTAMPS =
            Setting.flag("hive.parquet.write.int64.timestamp", false, "Whether timestamps are INT64, not INT96.");
    private static final Setting<Long> TIME_UNIT =
            new Setting<>("hive.parquet.timestamp.time.unit", "micros", WriteOptions::parseUnit, "Their unit.");

    static WriteOptions of(Map<String, String> properties, Environment environment) {
        Map<String, String> values = new HashMap<>(environment.settings().values());
        values.putAll(properties);
        Settings settings = new Settings(values);
        return new WriteOptions(
                settings.get(COMPRESSION),
                settings.get(BLOCK_SIZE),
                Math.clamp(settings.get(PAGE_SIZE), 64, 1 << 30),
                settings.get(DICTIONARIES),
                names(settings.get(BLOOM_FILTER_COLUMNS)),
                settings.get(INT64_TIMESTAMPS) ? settings.get(TIME_UNIT) : 0,
                environment.zone(),
                SkepSettings.threads(environment.settings()));
    }

    private static List<String> names(String list) {
        List<String> names =
                Lists.map(List.of(list.split(",", -1)), name -> name.strip().toLowerCase(Locale.ROOT));
        return Lists.filter(names, name -> !name.isEmpty());
    }

    private static CompressionCodec parseCodec(String name) {
        for (CompressionCodec codec : CompressionCodec.values()) {
            if (codec.name().equalsIgnoreCase(name.equalsIgnoreCase("none") ? "UNCOMPRESSED" : name)
                    && PageCodecs.of(codec) != null
                    && codec != CompressionCodec.BROTLI) {
                return codec;
            }
        }
        throw new IllegalArgumentException("It takes UNCOMPRESSED, SNAPPY, GZIP, ZSTD, LZ4 or LZ4_RAW.");
    }

    private static long parseUnit(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "millis" -> 1_000;
            case "micros" -> 1_000_000;
            case "nanos" -> 1_000_000_000;
            default -> throw new IllegalArgumentException("It takes millis, micros or nanos.");
        };
    }
}
