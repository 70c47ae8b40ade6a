package dev.skep.formats.text;

import dev.skep.core.text.ValueParser;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.Words;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Parses one column, a run of fields at a time. The usual spellings of the usual types have loops of their own,
/// which read whole words and may read past a field's end; all else goes to the [FieldParser].
public final class ColumnParser {
    private static final long UNUSUAL = Long.MIN_VALUE;
    private static final long ZEROS = Words.repeat('0');
    private static final long POINTS = Words.repeat('.');
    private static final long[] POWERS_OF_TEN = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
    };

    /// Arrays for one run, which the columns of a reader share.
    static final class Workspace {
        final long[] values;
        final double[] reals;
        final boolean[] nulls;

        Workspace(int rows) {
            values = new long[rows];
            reals = new double[rows];
            nulls = new boolean[rows];
        }
    }

    private final Type type;
    private final FieldParser fields;
    private final Workspace workspace;
    private final boolean hasUsualSpelling;
    private VectorBuilder builder;
    private int expectedRows;
    private int failures;
    private int firstFailedRow;
    private FieldParser.@Nullable Failure firstFailure;

    ColumnParser(Type type, FieldParser fields, Workspace workspace) {
        this.type = type;
        this.fields = fields;
        this.workspace = workspace;
        this.builder = VectorBuilder.of(type);
        this.hasUsualSpelling = (type.layout() == Layout.LONG || type == PrimitiveType.DOUBLE)
                && fields.readsPlainSpelling(type)
                && !fields.markerParsesAs(type);
    }

    void startChunk(int rows) {
        expectedRows = rows;
        builder = VectorBuilder.of(type);
        builder.reserve(rows);
    }

    /// For values that a format parses by itself.
    public VectorBuilder builder() {
        return builder;
    }

    FlatVector finishChunk() {
        return builder.build();
    }

    void parse(byte[] data, int[] starts, int[] ends, int count) {
        failures = 0;
        if (type == PrimitiveType.STRING && !fields.escapes()) {
            copyStrings(data, starts, ends, count, (BytesBuilder) builder);
        } else if (hasUsualSpelling && type == PrimitiveType.DOUBLE) {
            parseDoubles(data, starts, ends, count);
        } else if (hasUsualSpelling && parseUsualLongs(data, starts, ends, count, workspace.values)) {
            appendLongs(data, starts, ends, count);
        } else {
            for (int i = 0; i < count; i++) {
                if (!fields.append(type, data, starts[i], ends[i], builder)) {
                    fail(i);
                }
            }
        }
    }

    void appendOffsets(long base, int[] starts, int count) {
        for (int i = 0; i < count; i++) {
            ((LongBuilder) builder).appendLong(base + starts[i]);
        }
    }

    /// How many fields of the last run did not parse.
    int failures() {
        return failures;
    }

    int firstFailedRow() {
        return firstFailedRow;
    }

    FieldParser.Failure firstFailure() {
        return Objects.requireNonNull(firstFailure);
    }

    private void fail(int row) {
        if (failures++ == 0) {
            firstFailedRow = row;
            firstFailure = fields.lastFailure();
        }
    }

    private void copyStrings(byte[] data, int[] starts, int[] ends, int count, BytesBuilder out) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            total += ends[i] - starts[i] + 1;
        }
        int overrun = 2 * Long.BYTES;
        if (out.size() == 0) {
            out.room((int) Math.min(1.05 * (total - count) / count * expectedRows + count + overrun, 64 << 20));
        }
        byte[] target = out.room(total + overrun);
        for (int i = 0; i < count; i++) {
            int start = starts[i];
            int length = ends[i] - start;
            if (fields.isNull(data, start, ends[i])) {
                out.appendNull();
                continue;
            }
            int position = out.position();
            if (length <= overrun) {
                Words.writeLong(target, position, Words.readLong(data, start));
                Words.writeLong(target, position + Long.BYTES, Words.readLong(data, start + Long.BYTES));
            } else {
                System.arraycopy(data, start, target, position, length);
            }
            out.moveTo(position + length);
            out.endValue();
        }
    }

    /// False if the type has no loop of its own.
    private boolean parseUsualLongs(byte[] data, int[] starts, int[] ends, int count, long[] values) {
        if (type instanceof DecimalType(int precision, int scale) && type.layout() == Layout.LONG && scale <= 8) {
            parseDecimals(data, starts, ends, count, values, precision - scale, scale);
        } else if (type == PrimitiveType.DATE) {
            parseDates(data, starts, ends, count, values);
        } else if (type == PrimitiveType.BIGINT || type == PrimitiveType.INT) {
            parseIntegers(data, starts, ends, count, values, type == PrimitiveType.INT ? 9 : 16);
        } else if (type == PrimitiveType.SMALLINT || type == PrimitiveType.TINYINT) {
            parseIntegers(data, starts, ends, count, values, type == PrimitiveType.SMALLINT ? 4 : 2);
        } else {
            return false;
        }
        return true;
    }

    private void appendLongs(byte[] data, int[] starts, int[] ends, int count) {
        long[] values = workspace.values;
        boolean[] nulls = null;
        for (int i = firstUnusual(values, count); i < count; i++) {
            if (values[i] != UNUSUAL) {
                continue;
            }
            boolean isNull = fields.isNull(data, starts[i], ends[i]) || starts[i] == ends[i];
            if (!isNull && fields.parseFixed(type, data, starts[i], ends[i])) {
                values[i] = fields.low();
                continue;
            }
            if (!isNull) {
                fail(i);
            }
            if (nulls == null) {
                nulls = workspace.nulls;
                Arrays.fill(nulls, 0, count, false);
            }
            nulls[i] = true;
            values[i] = 0;
        }
        builder.appendAll(new LongVector(count, values, nulls));
    }

    /// Fifteen digits are exact as a double, and so one division rounds correctly.
    private void parseDoubles(byte[] data, int[] starts, int[] ends, int count) {
        long[] scaled = workspace.values;
        double[] reals = workspace.reals;
        boolean[] nulls = workspace.nulls;
        boolean anyNull = false;
        parseDecimals(data, starts, ends, count, scaled, 7, 8);
        for (int i = 0; i < count; i++) {
            nulls[i] = false;
            if (scaled[i] != UNUSUAL) {
                reals[i] = scaled[i] == 0 && data[starts[i]] == '-' ? -0.0 : (double) scaled[i] / 1e8;
                continue;
            }
            boolean isNull = fields.isNull(data, starts[i], ends[i]) || starts[i] == ends[i];
            nulls[i] = isNull || !fields.parseFixed(type, data, starts[i], ends[i]);
            reals[i] = nulls[i] ? 0 : fields.real();
            anyNull |= nulls[i];
            if (nulls[i] && !isNull) {
                fail(i);
            }
        }
        builder.appendAll(new DoubleVector(count, reals, anyNull ? nulls : null));
    }

    private static int firstUnusual(long[] values, int count) {
        int row = 0;
        while (row < count && values[row] != UNUSUAL) {
            row++;
        }
        return row;
    }

    private static void parseIntegers(byte[] data, int[] starts, int[] ends, int count, long[] out, int mostDigits) {
        for (int i = 0; i < count; i++) {
            int sign = data[starts[i]] == '-' ? -1 : 0;
            int start = starts[i] - sign;
            long magnitude = ends[i] - start > mostDigits ? -1 : digits(data, start, ends[i] - start);
            out[i] = magnitude < 0 ? UNUSUAL : (magnitude ^ sign) - sign;
        }
    }

    private static void parseDecimals(
            byte[] data, int[] starts, int[] ends, int count, long[] out, int mostWholeDigits, int scale) {
        long unit = POWERS_OF_TEN[scale];
        for (int i = 0; i < count; i++) {
            int sign = data[starts[i]] == '-' ? -1 : 0;
            int start = starts[i] - sign;
            int length = ends[i] - start;
            long word = Words.readLong(data, start);
            int point = Long.numberOfTrailingZeros(Words.matches(word, POINTS)) >>> 3;
            if (point == Long.BYTES) {
                point += Long.numberOfTrailingZeros(Words.matches(Words.readLong(data, start + 8), POINTS)) >>> 3;
            }
            point = Math.min(point, length);
            int places = length - point - 1;
            long magnitude;
            if (point > mostWholeDigits || places > scale || point == 2 * Long.BYTES) {
                magnitude = -1;
            } else if (places <= 0) {
                long whole = digits(data, start, point);
                magnitude = whole * unit | whole >> 63;
            } else if (length <= Long.BYTES + 1 && point < Long.BYTES) {
                long before = (1L << 8 * point) - 1;
                long joined = word & before | Words.readLong(data, start + 1) & ~before;
                magnitude = eightDigits(joined, length - 1) * POWERS_OF_TEN[scale - places];
            } else {
                long whole = digits(data, start, point);
                long fraction = digits(data, start + point + 1, places);
                magnitude = whole * unit + fraction * POWERS_OF_TEN[scale - places] | (whole | fraction) >> 63;
            }
            out[i] = magnitude < 0 ? UNUSUAL : (magnitude ^ sign) - sign;
        }
    }

    private static void parseDates(byte[] data, int[] starts, int[] ends, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = ends[i] - starts[i] == 10 ? ValueParser.plainDate(data, starts[i]) : UNUSUAL;
        }
    }

    /// The value of one to sixteen digits, or -1 for any other text of at most that length.
    private static long digits(byte[] data, int start, int length) {
        if (length <= Long.BYTES) {
            return length <= 0 ? -1 : eightDigits(Words.readLong(data, start), length);
        }
        long upper = eightDigits(Words.readLong(data, start), length - Long.BYTES);
        long lower = eightDigits(Words.readLong(data, start + length - Long.BYTES), Long.BYTES);
        return (upper | lower) < 0 ? -1 : upper * POWERS_OF_TEN[Long.BYTES] + lower;
    }

    /// The value of a word's first `length` bytes, from one to eight, or -1 if they are not all digits.
    private static long eightDigits(long word, int length) {
        long ones = (word ^ ZEROS) << -8 * length;
        long pairs = (ones * (10 << 8 | 1)) >>> 8 & 0x00FF_00FF_00FF_00FFL;
        long fours = (pairs * (100 << 16 | 1)) >>> 16 & 0x0000_FFFF_0000_FFFFL;
        long value = (fours * (10_000L << 32 | 1)) >>> 32;
        return (((ones + Words.repeat(0x76)) | ones) & Words.repeat(0x80)) == 0 ? value : -1;
    }
}
