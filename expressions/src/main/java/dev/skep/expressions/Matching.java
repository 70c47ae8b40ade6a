package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Vector;
import java.util.Arrays;

/// The two uses of a [Matcher].
final class Matching {
    private Matching() {}

    /// The rows whose answer is `wanted`.
    record Rows(Matcher matcher, boolean wanted) implements Selector {
        @Override
        public int select(Batch batch, int[] rows) {
            int[] passed = wanted ? rows : batch.scratch().ints(batch.size());
            Matcher.Matches matches = matcher.match(batch, passed);
            int count = wanted
                    ? matches.count()
                    : RowLists.complement(passed, matches.count(), batch.size(), rows, batch.scratch());
            return RowLists.dropFlagged(rows, count, matches.nulls());
        }
    }

    record Values(Matcher matcher) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch) {
            int[] passed = batch.scratch().ints(batch.size());
            Matcher.Matches matches = matcher.match(batch, passed);
            long[] answers = batch.scratch().longs(batch.size());
            Arrays.fill(answers, 0, batch.size(), 0);
            for (int i = 0; i < matches.count(); i++) {
                answers[passed[i]] = 1;
            }
            return new LongVector(batch.size(), answers, matches.nulls(), 1);
        }
    }
}
