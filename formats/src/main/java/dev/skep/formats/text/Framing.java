package dev.skep.formats.text;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/// What lies around and beneath the rows of any text file.
public record Framing(int headerLines, int footerLines, Charset encoding) {
    public static final String HEADER_LINES = "skip.header.line.count";
    public static final String ENCODING = "serialization.encoding";

    public static Framing of(Map<String, String> properties) {
        if (!properties.getOrDefault("textinputformat.record.delimiter", "\n").equals("\n")) {
            throw SkepException.notSupported(null, "A textinputformat.record.delimiter other than a line break");
        }
        return new Framing(
                lineCount(properties, HEADER_LINES),
                lineCount(properties, "skip.footer.line.count"),
                encoding(properties.getOrDefault(ENCODING, "UTF-8")));
    }

    public static boolean flag(Map<String, String> properties, String key, boolean otherwise) {
        String value = properties.get(key);
        return value == null ? otherwise : Setting.flag(key, otherwise, "").parse(value);
    }

    public boolean isUtf8() {
        return encoding.equals(StandardCharsets.UTF_8);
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
