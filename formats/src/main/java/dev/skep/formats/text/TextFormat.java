package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.DataFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.InputFile;
import dev.skep.formats.compression.StreamCodec;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Lines of delimited fields: `STORED AS TEXTFILE`.
///
/// @param timestampFormats the `timestamp.formats` property
public record TextFormat(
        Delimiters delimiters, int headerLines, int footerLines, Charset encoding, String timestampFormats)
        implements FileFormat {
    public static final Setting<Boolean> COMPRESS =
            Setting.flag("hive.exec.compress.output", false, "Whether text files are written compressed.");
    private static final String CODEC_KEY = "mapreduce.output.fileoutputformat.compress.codec";
    private static final String OLD_CODEC_KEY = "mapred.output.compression.codec";

    public static TextFormat of(Map<String, String> properties) {
        if (!properties.getOrDefault("textinputformat.record.delimiter", "\n").equals("\n")) {
            throw SkepException.notSupported(null, "A textinputformat.record.delimiter other than a line break");
        }
        return new TextFormat(
                Delimiters.of(properties),
                lineCount(properties, "skip.header.line.count"),
                lineCount(properties, "skip.footer.line.count"),
                encoding(properties.getOrDefault("serialization.encoding", "UTF-8")),
                properties.getOrDefault("timestamp.formats", ""));
    }

    @Override
    public String name() {
        return "TEXTFILE";
    }

    @Override
    public DataFile open(InputFile file) {
        Optional<String> actual = Formats.sniff(file);
        if (actual.isPresent()) {
            throw new SkepException(
                    ErrorCode.BAD_FILE,
                    "Cannot read " + file.name() + " as text: it is a file of the format " + actual.get(),
                    "Declare the table STORED AS " + actual.get() + ", or move the file away.");
        }
        return new TextFile(this, file);
    }

    @Override
    public boolean accepts(InputFile file) {
        return Formats.sniff(file).isEmpty();
    }

    @Override
    public boolean knowsRowOffsets() {
        return true;
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        return new DelimitedWriter(this, out, codec(environment.settings()), columns, environment);
    }

    @Override
    public String extension(Environment environment) {
        StreamCodec codec = codec(environment.settings());
        return codec == null ? "" : codec.extension();
    }

    /// The codec that the settings choose for output, or null for none.
    public static @Nullable StreamCodec codec(Settings settings) {
        if (!settings.get(COMPRESS)) {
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

    private static int lineCount(Map<String, String> properties, String key) {
        return Math.clamp(Setting.number(key, 0, "").parse(properties.getOrDefault(key, "0")), 0, Integer.MAX_VALUE);
    }

    private static Charset encoding(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw new SkepException(
                            ErrorCode.INVALID_SETTING,
                            "serialization.encoding cannot be '" + name + "'",
                            "It takes a name such as UTF-8, ISO-8859-1, windows-1252, GBK or UTF-16.")
                    .causedBy(e);
        }
    }
}
