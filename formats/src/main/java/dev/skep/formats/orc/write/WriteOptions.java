package dev.skep.formats.orc.write;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.formats.SplitReader;
import dev.skep.formats.compression.BlockCodec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.OrcProto;

/// How a file is written: by the table's properties or, where it has none, the session's settings.
///
/// @param groupRows the rows to each entry of the index, or 0 for no index
/// @param dictionaryShare the largest share of distinct values for which text gets a dictionary
/// @param lossy whether to store, as Hive does, a timestamp that will read back wrong
record WriteOptions(
        OrcProto.CompressionKind compression,
        int chunkBytes,
        long stripeBytes,
        long stripeRows,
        int groupRows,
        double dictionaryShare,
        List<String> bloomFilterColumns,
        double bloomFilterError,
        boolean lossy) {
    private static final int SMALLEST_SHRUNK_CHUNK = 4096;

    /// A chunk's header has 23 bits for its length.
    private static final int LARGEST_CHUNK = (1 << 23) - 1;

    private static final int FEWEST_GROUP_ROWS = 1000;

    /// Hive 3 and Spark 2 cannot read ZSTD, which is the default of ORC's own library.
    private static final Setting<OrcProto.CompressionKind> COMPRESSION =
            new Setting<>("orc.compress", "ZLIB", WriteOptions::parseCodec, "The codec of streams.");

    private static final Setting<Long> CHUNK_SIZE =
            Setting.size("orc.compress.size", "256k", "Bytes that are compressed together.");
    private static final Setting<Long> STRIPE_SIZE = Setting.size("orc.stripe.size", "64m", "Bytes in a stripe.");

    /// A stripe is read by one thread, so even one that compresses well should not hold a whole table.
    private static final Setting<Long> STRIPE_ROWS =
            Setting.number("orc.stripe.row.count", 16L * SplitReader.CHUNK_ROWS, "Rows in a stripe.");

    private static final Setting<Boolean> INDEX = Setting.flag("orc.create.index", true, "Whether to index rows.");
    private static final Setting<Long> STRIDE =
            Setting.number("orc.row.index.stride", 10_000, "Rows to each entry of the index.");
    private static final Setting<Double> DICTIONARY_SHARE = new Setting<>(
            "orc.dictionary.key.threshold", "0.8", WriteOptions::parseShare, "The most distinct values, as a share.");
    private static final Setting<String> BLOOM_FILTER_COLUMNS =
            Setting.text("orc.bloom.filter.columns", "", "The columns that get Bloom filters, parted by commas.");
    private static final Setting<Double> BLOOM_FILTER_ERROR =
            new Setting<>("orc.bloom.filter.fpp", "0.01", WriteOptions::parseChance, "Their false positives.");

    private static final Map<String, Setting<?>> HIVE_NAMES = Map.of(
            "hive.exec.orc.default.compress", COMPRESSION,
            "hive.exec.orc.default.buffer.size", CHUNK_SIZE,
            "hive.exec.orc.default.stripe.size", STRIPE_SIZE,
            "hive.exec.orc.default.row.index.stride", STRIDE,
            "hive.exec.orc.dictionary.key.size.threshold", DICTIONARY_SHARE);

    static WriteOptions of(Map<String, String> properties, Environment environment, int columns) {
        Map<String, String> values = new HashMap<>(environment.settings().values());
        HIVE_NAMES.forEach((name, setting) -> values.computeIfAbsent(
                setting.key(), _ -> environment.settings().values().get(name)));
        values.putAll(properties);
        if (values.containsKey("orc.encrypt")) {
            throw SkepException.notSupported(null, "Writing encrypted ORC columns");
        }
        Settings settings = new Settings(values);
        long stripeBytes = settings.get(STRIPE_SIZE);
        // Readers hold a chunk of every stream, so a wide table gets smaller ones.
        long roomForChunk = Math.max(SMALLEST_SHRUNK_CHUNK, Long.highestOneBit(stripeBytes / (10L * columns)));
        long stride = settings.get(INDEX) ? settings.get(STRIDE) : 0;
        return new WriteOptions(
                settings.get(COMPRESSION),
                Math.clamp(Math.min(settings.get(CHUNK_SIZE), roomForChunk), 1, LARGEST_CHUNK),
                stripeBytes,
                settings.get(STRIPE_ROWS),
                stride <= 0 ? 0 : Math.clamp(stride, FEWEST_GROUP_ROWS, Integer.MAX_VALUE),
                settings.get(DICTIONARY_SHARE),
                Lists.map(List.of(settings.get(BLOOM_FILTER_COLUMNS).split(",", -1)), String::strip),
                settings.get(BLOOM_FILTER_ERROR),
                environment.has(Quirk.LOSSY_STORE));
    }

    BlockCodec codec() {
        return compression == OrcProto.CompressionKind.ZLIB
                ? BlockCodec.DEFLATE
                : BlockCodec.valueOf(compression.name());
    }

    /// @param path a column's name, and after dots those of the members that lead to a value
    boolean hasBloomFilter(String path) {
        return groupRows > 0
                && Lists.any(
                        bloomFilterColumns,
                        name -> name.equals("*")
                                || (path + ".").regionMatches(true, 0, name + ".", 0, name.length() + 1));
    }

    private static OrcProto.CompressionKind parseCodec(String name) {
        for (OrcProto.CompressionKind kind : OrcProto.CompressionKind.values()) {
            if (kind.name().equalsIgnoreCase(name) && kind != OrcProto.CompressionKind.BROTLI) {
                return kind;
            }
        }
        throw new IllegalArgumentException("It takes NONE, ZLIB, SNAPPY, LZO, LZ4 or ZSTD.");
    }

    private static double parseShare(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("It takes a number between 0 and 1.", e);
        }
    }

    private static double parseChance(String text) {
        double chance = parseShare(text);
        if (!(chance > 0 && chance < 1)) {
            throw new IllegalArgumentException("It takes a number above 0 and below 1.");
        }
        return chance;
    }
}
