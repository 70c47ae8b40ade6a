package dev.skep.formats.regex;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Plurals;
import dev.skep.core.type.Field;
import dev.skep.core.type.Types;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import dev.skep.formats.text.Framing;
import dev.skep.formats.text.LineFormat;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.TextFile;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// Lines whose columns are the groups of a regular expression. They can only be read.
public record RegexFormat(String regex, boolean ignoresCase, Framing framing, String timestampFormats)
        implements LineFormat {
    static final String REGEX = "input.regex";

    public static RegexFormat of(Map<String, String> properties) {
        String regex = properties.get(REGEX);
        if (regex == null) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "RegexSerDe needs the property " + REGEX,
                    "Add WITH SERDEPROPERTIES ('" + REGEX + "'='...'), with a group for each column.");
        }
        RegexFormat format = new RegexFormat(
                regex,
                Framing.flag(properties, "input.regex.case.insensitive", false),
                Framing.of(properties),
                properties.getOrDefault(Notation.TIMESTAMP_FORMATS, ""));
        var _ = format.pattern();
        return format;
    }

    @Override
    public String name() {
        return "TEXTFILE";
    }

    @Override
    public SplitReader read(TextFile whole, InputFile file, int split, ReadRequest request) {
        Pattern pattern = pattern();
        int groups = pattern.matcher("").groupCount();
        if (groups != request.columns().size()) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "The table's " + REGEX + " has " + Plurals.counted(groups, "group") + " for "
                            + Plurals.counted(request.columns().size(), "column"),
                    "Give it one group for each column. A group that is written (?:...) does not count.");
        }
        for (Field column : request.columns()) {
            if (Types.isNested(column.type())) {
                throw SkepException.notSupported(null, "RegexSerDe with a column of type " + column.type());
            }
        }
        return new RegexReader(pattern, Notation.ofHive(timestampFormats), whole.slice(file, split), request);
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        throw new SkepException(
                ErrorCode.NOT_SUPPORTED,
                "A table with RegexSerDe cannot be written",
                "Add files to it with LOAD DATA, or write to a table of another format.");
    }

    private Pattern pattern() {
        try {
            return Pattern.compile(regex, Pattern.DOTALL | (ignoresCase ? Pattern.CASE_INSENSITIVE : 0));
        } catch (PatternSyntaxException e) {
            throw new SkepException(
                            ErrorCode.INVALID_SETTING,
                            REGEX + " is not a regular expression: " + e.getDescription() + " near character "
                                    + (e.getIndex() + 1),
                            "In a string literal, a backslash is written twice.")
                    .causedBy(e);
        }
    }
}
