package dev.skep.formats.orc.write;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.encoding.Extremes;
import java.nio.charset.StandardCharsets;
import org.apache.orc.OrcProto;
import org.apache.orc.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/// What is known of one column in a group of rows, a stripe or a file.
final class Statistics {
    private static final int LONGEST_BOUND = 1024;

    private final Type type;
    private long count;
    private boolean hasNull;

    /// The least and the greatest value; of an array or a map, the length.
    private @Nullable FlatVector bounds;

    /// Of integers, booleans or lengths.
    private long sum;

    private boolean sumOverflows;
    private double realSum;

    Statistics(Type type) {
        this.type = type;
    }

    void count(long values, boolean anyNull) {
        count += values;
        hasNull |= anyNull;
    }

    /// @param values at least one
    void widen(FlatVector values) {
        FlatVector added = Extremes.of(values);
        FlatVector least = bounds == null || Ordering.compare(added, 0, bounds, 0) < 0 ? added : bounds;
        FlatVector greatest = bounds == null || Ordering.compare(added, 1, bounds, 1) > 0 ? added : bounds;
        if (least == added || greatest == added) {
            VectorBuilder both = VectorBuilder.of(Types.isNested(type) ? PrimitiveType.BIGINT : type);
            both.append(least, 0);
            both.append(greatest, 1);
            bounds = both.build();
        }
    }

    void addToSum(long[] values, int length) {
        long total = sum;
        long overflows = 0;
        for (int i = 0; i < length; i++) {
            long next = total + values[i];
            overflows |= (total ^ next) & (values[i] ^ next);
            total = next;
        }
        sum = total;
        sumOverflows |= overflows < 0;
    }

    void addToSum(double[] values, int length) {
        for (int i = 0; i < length; i++) {
            realSum += values[i];
        }
    }

    void add(Statistics part) {
        count(part.count, part.hasNull);
        if (part.bounds != null) {
            widen(part.bounds);
        }
        addToSum(new long[] {part.sum}, 1);
        sumOverflows |= part.sumOverflows;
        realSum += part.realSum;
    }

    boolean hasNull() {
        return hasNull;
    }

    /// Readers tell the kind of statistics by the part that is set, so there is one even if it says nothing.
    OrcProto.ColumnStatistics message() {
        var message =
                OrcProto.ColumnStatistics.newBuilder().setNumberOfValues(count).setHasNull(hasNull);
        return (switch (type) {
                    case PrimitiveType.BOOLEAN ->
                        message.setBucketStatistics(
                                OrcProto.BucketStatistics.newBuilder().addCount(sum));
                    case PrimitiveType.BINARY ->
                        message.setBinaryStatistics(
                                OrcProto.BinaryStatistics.newBuilder().setSum(sum));
                    case PrimitiveType.FLOAT, PrimitiveType.DOUBLE -> message.setDoubleStatistics(reals());
                    case PrimitiveType.DATE -> message.setDateStatistics(dates());
                    case PrimitiveType.TIMESTAMP, PrimitiveType.TIMESTAMP_LOCAL_TZ ->
                        message.setTimestampStatistics(times());
                    case PrimitiveType.STRING -> message.setStringStatistics(texts());
                    case PrimitiveType _ -> message.setIntStatistics(integers());
                    case CharType _, VarcharType _ -> message.setStringStatistics(texts());
                    case DecimalType decimal -> message.setDecimalStatistics(decimals(decimal));
                    case ArrayType _, MapType _ -> message.setCollectionStatistics(collections());
                    case StructType _, UnionType _ -> message;
                })
                .build();
    }

    /// As ORC's statistics and Bloom filters spell it: with no zeros at the end of its fraction.
    static String decimalText(DecimalType type, FlatVector values, int row) {
        BytesBuilder text = new BytesBuilder();
        ValueFormatter.writeTrimmedDecimal(Ordering.high(values, row), Ordering.low(values, row), type.scale(), text);
        return new String(text.room(0), 0, text.position(), StandardCharsets.US_ASCII);
    }

    static long millis(FlatVector times, int row) {
        return Ordering.high(times, row) * 1000 + Ordering.low(times, row) / 1_000_000;
    }

    private OrcProto.IntegerStatistics.Builder integers() {
        var part = OrcProto.IntegerStatistics.newBuilder();
        if (bounds != null) {
            part.setMinimum(Ordering.low(bounds, 0)).setMaximum(Ordering.low(bounds, 1));
        }
        return sumOverflows ? part : part.setSum(sum);
    }

    private OrcProto.DoubleStatistics.Builder reals() {
        var part = OrcProto.DoubleStatistics.newBuilder().setSum(realSum);
        return bounds instanceof DoubleVector reals
                ? part.setMinimum(reals.values()[0]).setMaximum(reals.values()[1])
                : part;
    }

    private OrcProto.DateStatistics.Builder dates() {
        var part = OrcProto.DateStatistics.newBuilder();
        return bounds == null
                ? part
                : part.setMinimum((int) Ordering.low(bounds, 0)).setMaximum((int) Ordering.low(bounds, 1));
    }

    private OrcProto.TimestampStatistics.Builder times() {
        var part = OrcProto.TimestampStatistics.newBuilder();
        // The nanoseconds within the millisecond are stored plus one.
        return bounds == null
                ? part
                : part.setMinimumUtc(millis(bounds, 0))
                        .setMinimumNanos((int) (Ordering.low(bounds, 0) % 1_000_000) + 1)
                        .setMaximumUtc(millis(bounds, 1))
                        .setMaximumNanos((int) (Ordering.low(bounds, 1) % 1_000_000) + 1);
    }

    private OrcProto.DecimalStatistics.Builder decimals(DecimalType decimal) {
        var part = OrcProto.DecimalStatistics.newBuilder();
        return bounds == null
                ? part
                : part.setMinimum(decimalText(decimal, bounds, 0)).setMaximum(decimalText(decimal, bounds, 1));
    }

    private OrcProto.CollectionStatistics.Builder collections() {
        var part = OrcProto.CollectionStatistics.newBuilder().setTotalChildren(sum);
        return bounds == null
                ? part
                : part.setMinChildren(Ordering.low(bounds, 0)).setMaxChildren(Ordering.low(bounds, 1));
    }

    /// A long text gives way to a short one that lies beyond it.
    private OrcProto.StringStatistics.Builder texts() {
        var part = OrcProto.StringStatistics.newBuilder();
        if (!(bounds instanceof BytesVector texts)) {
            return part;
        }
        part.setSum(sum);
        if (texts.length(0) > LONGEST_BOUND) {
            part.setLowerBound(prefix(texts, 0));
        } else {
            part.setMinimumBytes(ByteString.copyFrom(texts.data(), texts.starts()[0], texts.length(0)));
        }
        String prefix = texts.length(1) > LONGEST_BOUND ? prefix(texts, 1) : "";
        if (prefix.isEmpty()) {
            return part.setMaximumBytes(ByteString.copyFrom(texts.data(), texts.starts()[1], texts.length(1)));
        }
        int last = prefix.length() - 1;
        return part.setUpperBound(prefix.substring(0, last) + (char) (prefix.charAt(last) + 1));
    }

    /// It ends with a whole character, whose successor is one too.
    private static String prefix(BytesVector texts, int row) {
        String text = new String(texts.data(), texts.starts()[row], LONGEST_BOUND, StandardCharsets.UTF_8);
        int length = text.length();
        while (length > 0 && text.charAt(length - 1) >= Character.MIN_SURROGATE - 1) {
            length--;
        }
        return text.substring(0, length);
    }
}
