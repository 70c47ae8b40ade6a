package dev.skep.formats.json;

import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.text.ColumnParser;
import dev.skep.formats.text.FieldParser;
import dev.skep.formats.text.LikelyCause;
import dev.skep.formats.text.LineBlocks;
import dev.skep.formats.text.LineReader;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.ScalarParser;
import dev.skep.formats.text.Slice;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Checks each row's object in one pass that notes where the wanted members lie, then parses those by column.
final class JsonReader extends LineReader {
    /// The bounds of one column's values in a run, and a little more so that columns differ in their cache sets.
    private static final int STRIDE = 2 * RUN_ROWS + 16;

    private final JsonRows rows;
    private final JsonValues values;
    private final Members members;
    private final JsonRows.ObjectReader locate = this::locate;
    /// For each column, which part of `bounds` is its own, or -1.
    private final int[] slots;
    /// A member that is missing ends at 0.
    private final int[] bounds;
    private final int[] rowStarts = new int[RUN_ROWS];
    private final @Nullable String[] malformedLines = new String[RUN_ROWS];
    private int count;
    private boolean hasEscapes;
    private boolean hasMalformed;

    JsonReader(JsonFormat format, Slice slice, ReadRequest request) {
        FieldParser scalars = new FieldParser(
                new ScalarParser(format.notation(), ReadOptions.of(request.environment())), format.base64Binary());
        super(slice, request, scalars);
        this.rows = new JsonRows(format, slice);
        this.values = new JsonValues(scalars);
        this.slots = new int[columns.size()];
        Arrays.setAll(slots, request.wanted()::indexOf);
        this.bounds = new int[STRIDE * request.wanted().size()];
        ToIntFunction<String> byName = Members.byName(Lists.map(columns, format::keyOf));
        this.members = new Members(rows.scanner(), name -> {
            int field = byName.applyAsInt(name);
            if (field < 0 && format.dotsAreUnderscores()) {
                field = byName.applyAsInt(name.replace('.', '_'));
            }
            return field < 0 ? -1 : slots[field];
        });
    }

    @Override
    protected void startBlock() {
        rows.startBlock();
    }

    @Override
    protected int nextRun(int most) {
        for (int from = 0; from < bounds.length; from += STRIDE) {
            Arrays.fill(bounds, from, from + 2 * count + 2, 0);
        }
        if (hasMalformed) {
            Arrays.fill(malformedLines, null);
            hasMalformed = false;
        }
        for (count = 0; count < most && rows.next(locate); count++) {
            rowStarts[count] = rows.start();
            if (rows.isMalformed()) {
                forgetRow();
            }
        }
        hasEscapes = rows.scanner().takeSawEscape();
        return count;
    }

    @Override
    protected int rowStart(int row) {
        return rowStarts[row];
    }

    @Override
    protected void read(int field, int rowCount, ColumnParser parser) {
        Type type = columns.get(field).type();
        if (Types.isNested(type) || (Types.isText(type) && !holdsOnlyStrings(slots[field] * STRIDE))) {
            readOneByOne(field, parser.builder());
        } else {
            findTexts(slots[field] * STRIDE);
            parse(field, lines.data(), count, parser);
        }
        for (int row = 0; hasMalformed && row < count; row++) {
            String line = malformedLines[row];
            if (line != null) {
                report(field, 1, row, new FieldParser.Failure(PrimitiveType.STRING, line));
            }
        }
    }

    @Override
    protected String cause(FieldParser.Failure failure, int field, int row) {
        Type type = failure.type();
        if (malformedLines[row] != null) {
            return "The line is not a JSON object.";
        }
        if (Types.isNested(type)) {
            return "A value of type " + type + " is read from a JSON "
                    + (type instanceof ArrayType ? "array" : "object") + ". A STRING takes any JSON value.";
        }
        if (type == PrimitiveType.TIMESTAMP && failure.text().matches("[0-9]{12,13}")) {
            return "It may count milliseconds since 1970. "
                    + LikelyCause.set("SERDEPROPERTIES", Notation.TIMESTAMP_FORMATS, "'millis'");
        }
        return failure.text().startsWith("{") || failure.text().startsWith("[") || type == PrimitiveType.BOOLEAN
                ? "A STRING takes any JSON value."
                : LikelyCause.spelling(type, shorten(failure.text()));
    }

    private int locate(int open) {
        return members.locate(open, lines.length(), bounds, STRIDE, 2 * count);
    }

    private void forgetRow() {
        hasMalformed = true;
        malformedLines[count] = slice.text(rows.start(), LineBlocks.lineEnd(lines.data(), rows.start()));
        for (int from = 0; from < bounds.length; from += STRIDE) {
            bounds[from + 2 * count + 1] = 0;
        }
    }

    private boolean holdsOnlyStrings(int base) {
        byte[] data = lines.data();
        for (int at = base; at < base + 2 * count; at += 2) {
            if (data[bounds[at]] != '"' && data[bounds[at]] != 'n' && bounds[at + 1] != 0) {
                return false;
            }
        }
        return true;
    }

    private void findTexts(int base) {
        byte[] data = lines.data();
        for (int row = 0; row < count; row++) {
            int start = bounds[base + 2 * row];
            int end = bounds[base + 2 * row + 1];
            byte first = data[start];
            if (end == 0 || first == 'n') {
                start = 1;
                end = 0;
            } else if (first == '"') {
                start++;
                end = hasEscapes ? JsonScanner.unescape(data, start, end - 1) : end - 1;
            }
            starts[row] = start;
            ends[row] = end;
        }
    }

    private void readOneByOne(int field, VectorBuilder out) {
        Type type = columns.get(field).type();
        for (int row = 0, at = slots[field] * STRIDE; row < count; row++, at += 2) {
            if (bounds[at + 1] == 0) {
                out.appendNull();
                continue;
            }
            FieldParser.Failure failure = values.appendChecked(type, lines.data(), bounds[at], bounds[at + 1], out);
            if (failure != null) {
                report(field, 1, row, failure);
            }
        }
    }
}
