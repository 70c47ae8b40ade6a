package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.functions.Operand;
import dev.skep.plan.Expression.Operator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Comparisons, ranges, `IS NULL` and `IN`.
final class Matchers {
    private Matchers() {}

    record Compare(Operator operator, Evaluator left, Evaluator right) implements Matcher {
        @Override
        public Matches match(Batch batch, int[] rows) {
            int size = batch.size();
            Scratch scratch = batch.scratch();
            Operand a = Operand.of(left.evaluate(batch), scratch);
            Operand b = Operand.of(right.evaluate(batch), scratch);
            int count = Comparisons.select(operator, a, b, size, rows, scratch);
            boolean[] leftNulls = nulls(a, size, scratch);
            boolean[] rightNulls = nulls(b, size, scratch);
            boolean[] nulls = Slots.either(leftNulls, rightNulls, size, scratch);
            if (operator != Operator.NOT_DISTINCT || nulls == null) {
                return new Matches(count, nulls);
            }
            boolean[] same = RowLists.noFlags(size, scratch);
            RowLists.flag(rows, RowLists.dropFlagged(rows, count, nulls), same);
            if (leftNulls != null && rightNulls != null) {
                for (int i = 0; i < size; i++) {
                    same[i] |= leftNulls[i] & rightNulls[i];
                }
            }
            return new Matches(RowLists.where(same, true, size, rows), null);
        }
    }

    record Between(Evaluator operand, LongRange range) implements Matcher {
        @Override
        public Matches match(Batch batch, int[] rows) {
            LongVector longs = (LongVector) operand.evaluate(batch).flatten(batch.scratch());
            return new Matches(
                    Comparisons.selectRange(longs.values(), batch.size(), range, true, rows, batch.scratch()),
                    longs.nulls());
        }
    }

    record Missing(Evaluator operand) implements Matcher {
        @Override
        public Matches match(Batch batch, int[] rows) {
            Vector values = operand.evaluate(batch);
            boolean[] nulls = values.mayHaveNulls()
                    ? nulls(Operand.of(values, batch.scratch()), batch.size(), batch.scratch())
                    : null;
            return new Matches(nulls == null ? 0 : RowLists.where(nulls, true, batch.size(), rows), null);
        }
    }

    /// @param others the candidates that are NULL or not literals
    record Member(Evaluator operand, ValueSet constants, Evaluator[] others) implements Matcher {
        @Override
        public Matches match(Batch batch, int[] rows) {
            int size = batch.size();
            Scratch scratch = batch.scratch();
            FlatVector values = operand.evaluate(batch).flatten(scratch);
            int count = constants.select(values, size, rows, scratch);
            if (others.length == 0) {
                return new Matches(count, values.nulls());
            }
            boolean[] found = RowLists.noFlags(size, scratch);
            RowLists.flag(rows, count, found);
            boolean[] metNull = null;
            for (Evaluator other : others) {
                Operand candidate = Operand.of(other.evaluate(batch), scratch);
                boolean[] nulls = nulls(candidate, size, scratch);
                count = Comparisons.select(Operator.EQUAL, Operand.of(values, scratch), candidate, size, rows, scratch);
                RowLists.flag(rows, RowLists.dropFlagged(rows, count, nulls), found);
                metNull = Slots.either(metNull, nulls, size, scratch);
            }
            boolean[] unknown = scratch.booleans(size);
            for (int i = 0; i < size; i++) {
                unknown[i] = values.isNull(i) || metNull != null && metNull[i] && !found[i];
            }
            return new Matches(RowLists.where(found, true, size, rows), unknown);
        }
    }

    private static boolean @Nullable [] nulls(Operand operand, int size, Scratch scratch) {
        if (!operand.isConstant() || !operand.vector().isNull(0)) {
            return operand.nulls();
        }
        boolean[] all = scratch.booleans(size);
        Arrays.fill(all, 0, size, true);
        return all;
    }
}
