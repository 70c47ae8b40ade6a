package dev.skep.formats.orc;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.ColumnStatistics;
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

    StripeStatistics(Tail tail, OrcType root) {
        this.trustsDecimals = tail.footer().getWriter() != 0
                || tail.postScript().getWriterVersion() != WRITER_WITH_WRONG_DECIMAL_BOUNDS;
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
        LongRange range = range(stored, type);
        return new ColumnStatistics(range == null || range.isEmpty() ? null : range, rows - values);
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
