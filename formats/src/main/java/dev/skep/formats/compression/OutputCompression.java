package dev.skep.formats.compression;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The session's say in compressing the formats that have no property for it.
public final class OutputCompression {
    public static final Setting<Boolean> ENABLED = Setting.flag(
            "hive.exec.compress.output",
            false,
            "Whether text files, SequenceFiles, RCFiles and Avro files are written compressed.");

    private static final String CODEC_KEY = "mapreduce.output.fileoutputformat.compress.codec";
    private static final String OLD_CODEC_KEY = "mapred.output.compression.codec";

    private OutputCompression() {}

    /// Null for none.
    public static @Nullable StreamCodec codec(Settings settings) {
        if (!settings.get(ENABLED)) {
            return null;
        }
        Map<String, String> values = settings.values();
        String name = values.getOrDefault(CODEC_KEY, values.getOrDefault(OLD_CODEC_KEY, "DefaultCodec"));
        return StreamCodec.named(name)
                .orElseThrow(() -> new SkepException(
                        ErrorCode.INVALID_SETTING,
                        "There is no compression codec " + name,
                        "Set " + CODEC_KEY + " to gzip, bzip2, deflate, snappy, lz4 or zstd."));
    }
}
