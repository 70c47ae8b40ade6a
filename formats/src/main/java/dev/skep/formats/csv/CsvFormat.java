package dev.skep.formats.csv;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FormerNames;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import dev.skep.formats.json.JsonText;
import dev.skep.formats.text.Framing;
import dev.skep.formats.text.LineFormat;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.TextFile;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// `STORED AS CSV`, or `OpenCSVSerde`, which has no header and no NULL but a field that its row lacks.
///
/// @param separatorStated if false, each file's header shows its separator
/// @param nullMarker a text that stands for NULL besides the empty one, unless it is quoted
/// @param quotedNulls whether these two are NULL even in quotes
/// @param trims whether blanks around a text that is not quoted are dropped
public record CsvFormat(
        Quoting quoting,
        boolean separatorStated,
        boolean hasHeader,
        Framing framing,
        Notation notation,
        String nullMarker,
        boolean quotedNulls,
        boolean trims,
        boolean ignoresExtraFields,
        boolean divisible,
        Map<String, List<String>> formerNames)
        implements LineFormat {
    /// What the metastore holds in place of a SerDe's class.
    public static final String SERDE = "dev.skep.formats.csv.CsvSerDe";

    static final String SEPARATOR = "field.delim";
    static final String QUOTE = "quote.delim";
    static final String HEADER = "csv.header";
    static final String DECIMAL_MARK = "csv.decimal.mark";
    static final String THOUSANDS_MARK = "csv.thousands.mark";
    static final String DATE_FORMAT = "csv.date.format";
    static final String NULL_MARKER = "serialization.null.format";
    static final String QUOTED_NULLS = "csv.quoted.nulls";
    static final String TRIM = "csv.trim";
    static final String IGNORE_EXTRA_FIELDS = "csv.ignore.extra.fields";
    static final String PARALLEL = "csv.parallel";

    private static final List<String> OWN_KEYS = List.of(
            HEADER, DECIMAL_MARK, THOUSANDS_MARK, DATE_FORMAT, QUOTED_NULLS, TRIM, IGNORE_EXTRA_FIELDS, PARALLEL);
    private static final String USUAL_SEPARATORS = ",;\t|";

    public static CsvFormat of(Map<String, String> properties) {
        for (String key : properties.keySet()) {
            if (key.startsWith("csv.") && !OWN_KEYS.contains(key)) {
                throw new SkepException(
                        ErrorCode.INVALID_SETTING,
                        "There is no property " + key,
                        Spelling.hint(
                                key,
                                OWN_KEYS,
                                "The separator is " + SEPARATOR + "; the others are " + String.join(", ", OWN_KEYS)
                                        + "."));
            }
        }
        byte quote = character(properties, QUOTE, '"');
        byte escape = character(properties, "escape.delim", quote);
        return new CsvFormat(
                quoting(
                        character(properties, SEPARATOR, ','),
                        quote,
                        escape == quote ? Quoting.NO_ESCAPE : escape,
                        false),
                properties.containsKey(SEPARATOR),
                Framing.flag(properties, HEADER, true),
                Framing.of(properties),
                notation(properties),
                properties.getOrDefault(NULL_MARKER, ""),
                Framing.flag(properties, QUOTED_NULLS, false),
                Framing.flag(properties, TRIM, false),
                Framing.flag(properties, IGNORE_EXTRA_FIELDS, false),
                Framing.flag(properties, PARALLEL, true),
                FormerNames.of(properties));
    }

    /// As in Hive, a property's first character counts, and a backslash escapes unless another character is named.
    public static CsvFormat ofOpenCsv(Map<String, String> properties) {
        Map<String, String> first = new HashMap<>();
        for (String key : List.of("separatorChar", "quoteChar", "escapeChar")) {
            String value = properties.getOrDefault(key, "");
            if (!value.isEmpty()) {
                first.put(key, value.substring(0, 1));
            }
        }
        byte quote = character(first, "quoteChar", '"');
        byte named = character(first, "escapeChar", '"');
        byte escape = named == '"' ? (byte) '\\' : named;
        return new CsvFormat(
                quoting(
                        character(first, "separatorChar", ','),
                        quote,
                        escape == quote ? Quoting.NO_ESCAPE : escape,
                        true),
                true,
                false,
                Framing.of(properties),
                Notation.ofHive(""),
                "",
                false,
                false,
                true,
                Framing.flag(properties, PARALLEL, true),
                Map.of());
    }

    @Override
    public String name() {
        return quoting.openCsv() ? "TEXTFILE" : "CSV";
    }

    @Override
    public boolean isDivisible() {
        return divisible;
    }

    @Override
    public SplitReader read(TextFile whole, InputFile file, int split, ReadRequest request) {
        request.columns().forEach(JsonText::checkType);
        Header header = Header.of(this, whole, file, request.columns());
        CsvRowStarts rows = new CsvRowStarts(file, header.quoting(), header.width(), header.end());
        return new CsvReader(this, header, whole.slice(file, split, header.lines(), rows), request);
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        columns.forEach(JsonText::checkType);
        return new CsvWriter(this, out, columns, environment);
    }

    /// The ways in which a file's fields may be divided, the likeliest first.
    List<Quoting> candidates() {
        return separatorStated
                ? List.of(quoting)
                : USUAL_SEPARATORS
                        .chars()
                        .mapToObj(separator -> quoting.withSeparator((byte) separator))
                        .toList();
    }

    private static Quoting quoting(byte separator, byte quote, int escape, boolean openCsv) {
        if (separator == quote || separator == escape) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING, "The separator must differ from the quote and the escape character");
        }
        return new Quoting(separator, quote, escape, openCsv);
    }

    private static Notation notation(Map<String, String> properties) {
        String decimal = properties.getOrDefault(DECIMAL_MARK, ".");
        String thousands = properties.getOrDefault(THOUSANDS_MARK, "");
        if (!decimal.equals(".") && !decimal.equals(",")) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING, DECIMAL_MARK + " cannot be '" + decimal + "'", "It takes '.' or ','.");
        }
        if (thousands.equals(decimal)
                || thousands.length() > 1
                || thousands.chars().anyMatch(Character::isLetterOrDigit)) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    THOUSANDS_MARK + " cannot be '" + thousands + "'",
                    "It takes one character that is not the decimal mark, which is '" + decimal + "' unless "
                            + DECIMAL_MARK + " names another.");
        }
        return new Notation(
                        decimal.charAt(0),
                        thousands,
                        properties.getOrDefault(DATE_FORMAT, ""),
                        properties.getOrDefault(Notation.TIMESTAMP_FORMATS, ""),
                        true,
                        false)
                .checked();
    }

    private static byte character(Map<String, String> properties, String key, int otherwise) {
        String value = properties.get(key);
        if (value == null) {
            return (byte) otherwise;
        }
        if (value.length() != 1 || value.charAt(0) > 127 || Quoting.isLineBreak((byte) value.charAt(0))) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    key + " cannot be '" + value + "' in a CSV table",
                    "It takes one ASCII character. MultiDelimitSerDe takes any text as its separator.");
        }
        return (byte) value.charAt(0);
    }
}
