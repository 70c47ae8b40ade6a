package dev.skep.planner.optimizer.estimate;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan.Scan;
/// Tries expressions on some rows of a table.
import dev.skep.plan.Symbol;
import dev.skep.tables.scan.Chunk;
import dev.skep.tables.statistics.TableStatistics;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

final class Sample {
    /// Fewer hits say little about the range that all would have.
    private static final int FEWEST_HITS_FOR_RANGE = 6;

    /// The rows of the sample that passed a condition.
    record Hits(BitSet rows, int tried, boolean isWholeTable) {
        int count() {
            return rows.cardinality();
        }

        double share() {
            return (double) count() / tried;
        }
    }

    private final TableStatistics statistics;
    private final Environment environment;
    private final Scratch scratch = new Scratch();
    private final Map<Expression, Optional<Hits>> tested = new HashMap<>();

    Sample(TableStatistics statistics, Environment environment) {
        this.statistics = statistics;
        this.environment = environment;
    }

    /// Null if some conjunct cannot be tried.
    @Nullable
    Hits test(Scan scan, List<Expression> conjuncts) {
        Hits all = null;
        for (Expression conjunct : conjuncts) {
            Hits hits =
                    tested.computeIfAbsent(conjunct, _ -> test(scan, conjunct)).orElse(null);
            if (hits == null) {
                return null;
            }
            BitSet rows = (BitSet) hits.rows().clone();
            rows.and(all == null ? rows : all.rows());
            all = new Hits(rows, hits.tried(), hits.isWholeTable());
        }
        return all;
    }

    private Optional<Hits> test(Scan scan, Expression condition) {
        return tryOn(scan, condition, (columns, batch) -> {
            int[] selected = new int[batch.size()];
            int count = ExpressionCompiler.compileFilter(condition, columns, environment)
                    .select(batch, selected);
            BitSet rows = new BitSet(batch.size());
            for (int i = 0; i < count; i++) {
                rows.set(selected[i]);
            }
            return new Hits(rows, batch.size(), batch.size() >= statistics.rows());
        });
    }

    /// The range of `column` in the rows that pass `conjuncts`.
    LongRange rangeWhere(Scan scan, Symbol column, List<Expression> conjuncts) {
        Hits hits = test(scan, conjuncts);
        if (hits == null || hits.count() < FEWEST_HITS_FOR_RANGE) {
            return LongRange.ALL;
        }
        return tryOn(scan, column, (_, batch) -> {
                    if (batch.size() != hits.tried()) {
                        // One column is sampled from the cache and the other from the files.
                        return LongRange.ALL;
                    }
                    // A few dozen rows from all over the sample show a narrow range as well as all of them would.
                    int[] rows = new int[64];
                    int count = 0;
                    int stride = Math.ceilDiv(batch.size(), rows.length);
                    for (int row = hits.rows().nextSetBit(0);
                            row >= 0;
                            row = hits.rows().nextSetBit(row + (hits.count() > rows.length ? stride : 1))) {
                        rows[count++] = row;
                    }
                    return batch.select(rows, count).flat(0) instanceof LongVector values
                            ? LongRange.of(values)
                            : LongRange.ALL;
                })
                .orElse(LongRange.ALL);
    }

    /// The number of values that `expression` takes, if the sample seems to hold them all; otherwise infinity.
    double distinctResults(Scan scan, Expression expression) {
        if (!new HashSet<>(scan.outputs()).containsAll(Expressions.symbols(expression))) {
            return Double.POSITIVE_INFINITY;
        }
        return tryOn(scan, expression, (columns, batch) -> {
                    Vector results = ExpressionCompiler.compile(expression, columns, environment)
                            .evaluate(batch);
                    long[] hashes = Hashing.ofAll(results, scratch);
                    BitSet seen = new BitSet();
                    for (int i = 0; i < batch.size(); i++) {
                        seen.set((int) (hashes[i] & 0xFFFF));
                    }
                    return seen.cardinality() < batch.size() / 4 ? seen.cardinality() : Double.POSITIVE_INFINITY;
                })
                .orElse(Double.POSITIVE_INFINITY);
    }

    private <T> Optional<T> tryOn(Scan scan, Expression expression, BiFunction<List<Symbol>, Batch, T> trial) {
        List<Symbol> columns = List.copyOf(Expressions.symbols(expression));
        if (columns.isEmpty() || !Expressions.isDeterministic(expression)) {
            return Optional.empty();
        }
        Chunk chunk = statistics.sample(Lists.map(columns, column -> StoredData.field(scan, column)));
        long mark = scratch.mark();
        try {
            int rows = Math.min(chunk.rows(), Batch.MAX_ROWS);
            return rows == 0
                    ? Optional.empty()
                    : Optional.of(trial.apply(columns, Batch.slice(chunk.columns(), 0, rows, scratch)));
        } catch (SkepException e) {
            // The query itself may never compute this for the row that failed.
            return Optional.empty();
        } finally {
            scratch.reset(mark);
        }
    }
}
