package dev.skep.web.imports;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.text.Texts;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.csv.CsvSurvey;
import dev.skep.formats.text.FieldParser;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.ScalarParser;
import dev.skep.web.http.Problems;
import dev.skep.web.imports.Choices.Options;
import dev.skep.web.results.Cells;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// Gives one column of a file the type that was chosen for it, and counts the values that do not fit. For one thread.
final class ColumnConverter {
    /// What databases write for NULL. Another word, such as NA, may well be a value of a text column.
    private static final Set<String> NULL_EVEN_AMONG_TEXTS = Set.of("\\N", "NULL", "null");

    private final Type from;
    private final Type to;
    private final Cells cells;
    private final List<FieldParser> parsers;
    private final List<byte[]> nullTexts;
    private long misfits;
    private long firstPosition;
    private String firstValue = "";

    /// @param pattern of dates; empty for ISO 8601
    ColumnConverter(Type from, Type to, String pattern, Options options, Environment environment) {
        this.from = from;
        this.to = to;
        this.cells = new Cells(environment.zone());
        char decimalMark = Boolean.TRUE.equals(options.decimalComma()) ? ',' : '.';
        // While the decimal mark is open, 1,234 must not pass for a thousand.
        List<String> groupings = options.decimalComma() != null && Types.isNumeric(to)
                ? CsvSurvey.thousandsMarks(decimalMark)
                : List.of("");
        this.parsers = Lists.map(
                groupings,
                thousands -> new FieldParser(
                        new ScalarParser(
                                new Notation(decimalMark, thousands, pattern, "", true, false).checked(),
                                ReadOptions.of(environment)),
                        true));
        this.nullTexts = Lists.map(
                Lists.filter(
                        Problems.items(options.nullTexts(), "nullTexts"),
                        text -> !Types.isText(to) || NULL_EVEN_AMONG_TEXTS.contains(text)),
                text -> text.getBytes(StandardCharsets.UTF_8));
    }

    Type type() {
        return to;
    }

    long misfits() {
        return misfits;
    }

    long firstPosition() {
        return firstPosition;
    }

    String firstValue() {
        return firstValue;
    }

    /// A value that does not fit comes out as NULL, and is counted.
    FlatVector convert(FlatVector values, int size, IntToLongFunction positions) {
        if (from.equals(to) && (nullTexts.isEmpty() || !Types.isText(to))) {
            return values;
        }
        VectorBuilder out = VectorBuilder.of(to);
        out.reserve(size);
        for (int row = 0; row < size; row++) {
            if (!append(values, row, out)) {
                out.appendNull();
                if (misfits++ == 0) {
                    firstPosition = positions.applyAsLong(row);
                    firstValue = String.valueOf(cells.text(from, values, row));
                }
            }
        }
        return out.build();
    }

    /// The value as it would be stored or, if it does not fit, as the file has it.
    @Nullable
    String shown(FlatVector values, int row) {
        VectorBuilder one = VectorBuilder.of(to);
        return Types.isNested(to) || !append(values, row, one)
                ? cells.text(from, values, row)
                : cells.text(to, one.build(), 0);
    }

    /// Appends nothing if the value does not fit.
    private boolean append(FlatVector values, int row, VectorBuilder out) {
        if (values.isNull(row)) {
            out.appendNull();
            return true;
        }
        if (from.equals(to) && !Types.isText(to)) {
            out.append(values, row);
            return true;
        }
        cells.write(from, values, row);
        byte[] text = cells.bytes();
        int start = Texts.trimStart(text, 0, cells.length());
        int end = Texts.trimEnd(text, start, cells.length());
        if (isNullText(text, start, end) || (start == end && !Types.isText(to))) {
            out.appendNull();
            return true;
        }
        if (out instanceof BytesBuilder texts) {
            boolean fits = to == PrimitiveType.BINARY || Texts.endAs(to, text, 0, cells.length()) >= end;
            if (fits) {
                texts.appendBytes(
                        text,
                        0,
                        to == PrimitiveType.BINARY ? cells.length() : Texts.endAs(to, text, 0, cells.length()));
            }
            return fits;
        }
        for (FieldParser parser : parsers) {
            if (parser.parseFixed(to, text, start, end)) {
                parser.appendParsed(out);
                return true;
            }
        }
        return false;
    }

    private boolean isNullText(byte[] text, int start, int end) {
        for (byte[] word : nullTexts) {
            if (Arrays.equals(text, start, end, word, 0, word.length)) {
                return true;
            }
        }
        return false;
    }
}
