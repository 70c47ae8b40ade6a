package dev.skep.planner.optimizer.estimate;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.expressions.Selector;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Columns;
import dev.skep.tables.scan.Chunk;
import dev.skep.tables.statistics.TableStatistics;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Tries expressions on some rows of a table: first on a few, and on all of the sample if those say too little.
final class Sample {
    private static final int FEW_ROWS = 512;
    /// With this many hits, a share is right to about a fifth.
    private static final int ENOUGH_HITS = 24;
    /// Fewer hits say little about the range that all would have.
    private static final int FEWEST_HITS_FOR_RANGE = 6;

    /// The first `count` of `rows` passed a condition, among every `stride`th row of the sample.
    record Hits(int[] rows, int count, int tried, int stride, boolean isWholeTable) {
        double share() {
            return (double) count / tried;
        }
    }

    private final TableStatistics statistics;
    private final Columns index;
    private final Environment environment;
    private final Scratch scratch;
    private final Map<Set<Expression>, Optional<Hits>> tested = new HashMap<>();

    Sample(TableStatistics statistics, Columns index, Environment environment, Scratch scratch) {
        this.index = index;
        this.statistics = statistics;
        this.environment = environment;
        this.scratch = scratch;
    }

    /// Null if the conjuncts cannot be tried.
    @Nullable
    Hits test(Scan scan, List<Expression> conjuncts) {
        Expression condition = Expressions.and(conjuncts);
        return tested.computeIfAbsent(
                        new HashSet<>(conjuncts),
                        _ -> tryOn(scan, condition, (columns, chunk) -> {
                            Selector selector = ExpressionCompiler.compileFilter(condition, columns, environment);
                            Hits few = hits(selector, chunk, strideForFew(chunk));
                            return few.count() >= ENOUGH_HITS || few.stride() == 1 ? few : hits(selector, chunk, 1);
                        }))
                .orElse(null);
    }

    private Hits hits(Selector selector, Chunk chunk, int stride) {
        Batch batch = batch(chunk, stride);
        int[] rows = new int[batch.size()];
        return new Hits(rows, selector.select(batch, rows), batch.size(), stride, batch.size() >= statistics.rows());
    }

    /// The range of `column` in the rows that pass `conjuncts`.
    LongRange rangeWhere(Scan scan, Symbol column, List<Expression> conjuncts) {
        Hits hits = test(scan, conjuncts);
        if (hits == null || hits.count() < FEWEST_HITS_FOR_RANGE) {
            return LongRange.ALL;
        }
        return tryOn(scan, column, (_, chunk) -> {
                    Batch batch = batch(chunk, hits.stride());
                    // The sizes differ if one column was sampled from the cache and the other from the files.
                    return batch.size() == hits.tried()
                                    && batch.select(hits.rows(), hits.count()).flat(0) instanceof LongVector values
                            ? LongRange.of(values)
                            : LongRange.ALL;
                })
                .orElse(LongRange.ALL);
    }

    /// The number of values that `expression` takes, if a few rows seem to show them all; otherwise infinity.
    double distinctResults(Scan scan, Expression expression) {
        if (!Lists.all(Expressions.symbols(expression), column -> index.produces(scan, column))) {
            return Double.POSITIVE_INFINITY;
        }
        return tryOn(scan, expression, (columns, chunk) -> {
                    Batch batch = batch(chunk, strideForFew(chunk));
                    long[] hashes = Hashing.ofAll(
                            ExpressionCompiler.compile(expression, columns, environment)
                                    .evaluate(batch),
                            scratch);
                    BitSet seen = new BitSet();
                    for (int i = 0; i < batch.size(); i++) {
                        seen.set((int) (hashes[i] & 0x3FFF));
                    }
                    return seen.cardinality() < batch.size() / 2 ? seen.cardinality() : Double.POSITIVE_INFINITY;
                })
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static int strideForFew(Chunk chunk) {
        return Math.ceilDiv(chunk.rows(), FEW_ROWS);
    }

    private Batch batch(Chunk chunk, int stride) {
        if (stride == 1) {
            return Batch.slice(chunk.columns(), 0, chunk.rows(), scratch);
        }
        int[] rows = new int[Math.ceilDiv(chunk.rows(), stride)];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = i * stride;
        }
        return Batch.gather(chunk.columns(), rows, rows.length, scratch);
    }

    private <T> Optional<T> tryOn(Scan scan, Expression expression, BiFunction<List<Symbol>, Chunk, T> trial) {
        List<Symbol> columns = List.copyOf(Expressions.symbols(expression));
        if (columns.isEmpty() || !Expressions.isDeterministic(expression)) {
            return Optional.empty();
        }
        Chunk chunk =
                statistics.sample(Lists.map(columns, column -> scan.fields().get(index.position(scan, column))));
        long mark = scratch.mark();
        try {
            return chunk.rows() == 0 ? Optional.empty() : Optional.of(trial.apply(columns, chunk));
        } catch (SkepException e) {
            // The query itself may never compute this for the row that failed.
            return Optional.empty();
        } finally {
            scratch.reset(mark);
        }
    }
}
