package dev.skep.formats.orc;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.skipping.Bounds;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/// What a file's metadata says about the top-level columns of each stripe, in the file's own types and calendar.
final class StripeStatistics {
    /// ORC 1.5.0 to 1.5.5 recorded wrong bounds for decimals of up to 18 digits.
    private static final int WRITER_WITH_WRONG_DECIMAL_BOUNDS = 6;

    /// By column, then by stripe.
    private final Map<Integer, ColumnStatistics[]> columns = new HashMap<>();

    private final boolean trustsDecimals;
    private final boolean trustsTexts;

    StripeStatistics(Tail tail, OrcType root) {
        this.trustsDecimals = tail.footer().getWriter() != 0
                || tail.postScript().getWriterVersion() != WRITER_WITH_WRONG_DECIMAL_BOUNDS;
        // The first writer lost the greatest text when it merged statistics.
        this.trustsTexts = tail.postScript().getWriterVersion() > 0;
        List<OrcProto.StripeStatistics> stripes = tail.metadata().getStripeStatsList();
        if (stripes.size() != tail.footer().getStripesCount()) {
            return;
        }
        for (OrcType column : root.children()) {
            ColumnStatistics[] facts = new ColumnStatistics[stripes.size()];
            for (int i = 0; i < facts.length; i++) {
                OrcProto.StripeStatistics stripe = stripes.get(i);
                long rows = tail.footer().getStripes(i).getNumberOfRows();
                facts[i] = column.column() < stripe.getColStatsCount()
                        ? read(stripe.getColStats(column.column()), column.type(), rows)
                        : ColumnStatistics.UNKNOWN;
            }
            columns.put(column.column(), facts);
        }
    }

    ColumnStatistics get(int stripe, OrcType column) {
        ColumnStatistics[] facts = columns.get(column.column());
        return facts == null ? ColumnStatistics.UNKNOWN : facts[stripe];
    }

    private ColumnStatistics read(OrcProto.ColumnStatistics stored, Type type, long rows) {
        long values = stored.getNumberOfValues();
        if (!stored.hasNumberOfValues() || values < 0 || values > rows) {
            return ColumnStatistics.UNKNOWN;
        }
        if (values == 0 && stored.hasHasNull() && !stored.getHasNull()) {
            return ColumnStatistics.UNKNOWN;
        }
        if (values == 0) {
            return new ColumnStatistics(type.layout() == Layout.LONG ? LongRange.EMPTY : null, rows);
        }
        if (type.layout() != Layout.LONG) {
            return new ColumnStatistics(null, bounds(stored, type), rows - values);
        }
        LongRange range = range(stored, type);
        return new ColumnStatistics(range == null || range.isEmpty() ? null : range, rows - values);
    }

    private @Nullable FlatVector bounds(OrcProto.ColumnStatistics stored, Type type) {
        OrcProto.DoubleStatistics reals = stored.getDoubleStatistics();
        // A NaN, which the sum gives away, makes writers lose track of the other values.
        if (type == PrimitiveType.DOUBLE && reals.hasMinimum() && reals.hasMaximum() && reals.hasSum()) {
            return Double.isNaN(reals.getSum()) ? null : Bounds.ofReals(reals.getMinimum(), reals.getMaximum());
        }
        OrcProto.TimestampStatistics times = stored.getTimestampStatistics();
        boolean isTime = type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_TZ;
        if (isTime && times.hasMinimumUtc() && times.hasMaximumUtc()) {
            return Bounds.ofTimes(Math.floorDiv(times.getMinimumUtc(), 1000), times.getMaximumUtc() / 1000);
        }
        if (type instanceof DecimalType decimal && trustsDecimals) {
            return Bounds.of(decimalRange(stored.getDecimalStatistics(), decimal));
        }
        return type == PrimitiveType.STRING && trustsTexts ? textBounds(stored.getStringStatistics()) : null;
    }

    /// Writers pass bounds through a `String`, which puts a replacement character for bytes that are not UTF-8.
    private static @Nullable FlatVector textBounds(OrcProto.StringStatistics texts) {
        if (!texts.hasMinimum()
                || !texts.hasMaximum()
                || (texts.getMinimum() + texts.getMaximum()).contains("\uFFFD")) {
            return null;
        }
        return Bounds.ofBytes(
                texts.getMinimumBytes().toByteArray(), texts.getMaximumBytes().toByteArray());
    }

    private @Nullable LongRange range(OrcProto.ColumnStatistics stored, Type type) {
        OrcProto.IntegerStatistics integers = stored.getIntStatistics();
        if (Types.isInteger(type) && integers.hasMinimum() && integers.hasMaximum()) {
            return new LongRange(integers.getMinimum(), integers.getMaximum());
        }
        OrcProto.DateStatistics dates = stored.getDateStatistics();
        if (type == PrimitiveType.DATE && dates.hasMinimum() && dates.hasMaximum()) {
            return new LongRange(dates.getMinimum(), dates.getMaximum());
        }
        if (type instanceof DecimalType decimal && type.layout() == Layout.LONG && trustsDecimals) {
            return decimalRange(stored.getDecimalStatistics(), decimal);
        }
        return null;
    }

    private static @Nullable LongRange decimalRange(OrcProto.DecimalStatistics stored, DecimalType type) {
        try {
            return new LongRange(unscaled(stored.getMinimum(), type), unscaled(stored.getMaximum(), type));
        } catch (NumberFormatException | ArithmeticException _) {
            return null;
        }
    }

    private static long unscaled(String text, DecimalType type) {
        return new BigDecimal(text).scaleByPowerOfTen(type.scale()).longValueExact();
    }
}
