package dev.skep.web.imports;

import dev.skep.formats.text.Framing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// What the user can adjust of an import. What a request leaves out is inferred.
final class Choices {
    private Choices() {}

    /// @param skipLines those above the header
    /// @param skipLastLines those below the data, such as a total
    record Options(
            @Nullable String format,
            @Nullable String encoding,
            @Nullable String separator,
            @Nullable String quote,
            @Nullable Integer skipLines,
            @Nullable Integer skipLastLines,
            @Nullable Boolean header,
            @Nullable Boolean decimalComma,
            @Nullable List<String> nullTexts) {
        static final Options NONE = new Options(null, null, null, null, null, null, null, null, null);

        /// With the format and the encoding that were tried.
        Options orUsual(String tried) {
            return new Options(
                    tried,
                    Objects.requireNonNullElse(encoding, "UTF-8"),
                    separator,
                    quote,
                    Objects.requireNonNullElse(skipLines, 0),
                    skipLastLines,
                    header,
                    decimalComma,
                    Objects.requireNonNullElse(nullTexts, List.of()));
        }

        /// Columns that are inferred anew may need words for NULL that the former ones did not.
        Options forNewColumns() {
            return nullTexts == null || !nullTexts.isEmpty()
                    ? this
                    : new Options(
                            format, encoding, separator, quote, skipLines, skipLastLines, header, decimalComma, null);
        }

        /// Those that are stated, as a table's properties.
        Map<String, String> properties(boolean csv) {
            Map<String, String> properties = new HashMap<>();
            BiConsumer<String, @Nullable Object> put = (key, value) -> {
                if (value != null && !value.equals("")) {
                    properties.put(key, value.toString());
                }
            };
            put.accept(Framing.ENCODING, encoding);
            put.accept(Framing.HEADER_LINES, skipLines);
            put.accept("skip.footer.line.count", skipLastLines);
            if (csv) {
                put.accept("field.delim", "\\t".equals(separator) ? "\t" : separator);
                put.accept("quote.delim", quote);
                put.accept("csv.header", header);
                put.accept("csv.decimal.mark", decimalComma == null ? null : decimalComma ? "," : ".");
            }
            return properties;
        }
    }

    /// One column of the file.
    ///
    /// @param source its name there
    /// @param pattern how its dates are spelled
    record Choice(
            @Nullable String source,
            @Nullable String name,
            @Nullable String type,
            @Nullable String pattern,
            boolean skip) {}

    /// Values that do not fit their column, by the first of them.
    ///
    /// @param column -1 if the file as a whole cannot be read
    record Problem(int column, long count, long line, String value, String message) {}
}
