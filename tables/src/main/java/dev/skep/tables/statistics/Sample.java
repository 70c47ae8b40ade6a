package dev.skep.tables.statistics;

import dev.skep.core.Lists;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Packing;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.tables.scan.Chunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Some chunks of a set of files, and what each column has shown in them. Thread-safe.
final class Sample {
    static final int MOST_ROWS = Batch.MAX_ROWS;

    /// How many rows are hashed to count distinct values. A table of no more is counted exactly.
    private static final int COUNTED_ROWS = 1 << 16;

    private final List<Survey.Piece> pieces;
    private final Map<Integer, Summary> summaries = new ConcurrentHashMap<>();

    /// @param values of the same rows for every column
    record Summary(ColumnEstimate estimate, Column values) {}

    Sample(List<Survey.Piece> pieces) {
        this.pieces = pieces;
    }

    @Nullable
    Summary known(int field) {
        return summaries.get(field);
    }

    /// Reads in one pass those of `fields` that are not known yet.
    void learn(List<Integer> fields, TableStatistics table) {
        List<Integer> missing = Lists.filter(new LinkedHashSet<>(fields), field -> known(field) == null);
        if (missing.isEmpty()) {
            return;
        }
        List<Chunk> chunks = new ArrayList<>();
        for (Survey.Piece piece : pieces) {
            if (table.survey().file(piece).peek(piece.split(), piece.chunk(), missing) instanceof Chunk chunk) {
                chunks.add(chunk);
            }
        }
        for (int i = 0; i < missing.size(); i++) {
            int position = i;
            int field = missing.get(i);
            List<Column> columns = Lists.map(chunks, chunk -> chunk.columns()[position]);
            Type type = table.type(field);
            summaries.put(
                    field,
                    new Summary(estimate(type, columns, table.rows(), table.knownRange(field)), pick(type, columns)));
        }
    }

    /// How many rows each chunk gives, if all together give at most `most`.
    private static int[] shares(List<Column> chunks, int most) {
        long total = 0;
        for (Column chunk : chunks) {
            total += chunk.size();
        }
        int[] shares = new int[chunks.size()];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = (int) (chunks.get(i).size() * Math.min(most, total) / total);
        }
        return shares;
    }

    /// One row from each of many equal stretches. The place within a stretch varies, lest it keep step with the data.
    private static Column pick(Type type, List<Column> chunks) {
        int[] shares = shares(chunks, MOST_ROWS);
        VectorBuilder picked = VectorBuilder.of(type);
        for (int i = 0; i < shares.length; i++) {
            long size = chunks.get(i).size();
            int[] rows = new int[shares[i]];
            for (int row = 0; row < rows.length; row++) {
                long start = row * size / rows.length;
                long end = (row + 1) * size / rows.length;
                rows[row] = (int) (start + (Hashing.ofLong(picked.size() + (long) row) >>> 32) % (end - start));
            }
            picked.appendAll(
                    chunks.get(i).gather(rows, rows.length, Scratch.HEAP).flatten(Scratch.HEAP));
        }
        return Packing.pack(type, picked.build());
    }

    private static ColumnEstimate estimate(
            Type type, List<Column> chunks, long tableRows, @Nullable LongRange knownRange) {
        int[] shares = shares(chunks, COUNTED_ROWS);
        DistinctValues values = new DistinctValues(Arrays.stream(shares).sum());
        List<Vector> blocks = new ArrayList<>();
        for (int i = 0; i < shares.length; i++) {
            if (shares[i] > 0) {
                blocks.add(chunks.get(i).slice(0, shares[i], Scratch.HEAP));
                values.add(blocks.getLast());
            }
        }
        double distinct = values.estimate(tableRows);
        if (type.layout() != Layout.LONG || values.seen() == 0) {
            return new ColumnEstimate(distinct, values.nullFraction(), knownRange);
        }
        LongRange seen = LongRange.EMPTY;
        double covered = 0;
        for (Vector block : blocks) {
            LongRange own = LongRange.ofAny(block);
            seen = seen.union(own);
            covered += own.span() + 1.0;
        }
        double share = (double) values.rows() / Math.max(tableRows, values.rows());
        boolean drifts = share < 1 && drifts(blocks.getFirst(), blocks.getLast());
        if (drifts && knownRange != null) {
            // Like dates in a log, the values move along with the rows: the unseen part of the range holds more.
            distinct = Math.max(distinct, values.seen() * Math.min(1 / share, (knownRange.span() + 1.0) / covered));
        }
        LongRange range = knownRange == null ? seen : knownRange.union(seen);
        if (knownRange != null || !drifts) {
            distinct = Math.min(distinct, range.span() + 1.0);
        } else if (distinct > range.span()) {
            range = new LongRange(range.min(), Math.max(range.max(), (long) (range.min() + distinct)));
        }
        return new ColumnEstimate(distinct, values.nullFraction(), range);
    }

    /// Whether the values at the start of the sample have nothing in common with those at its end.
    private static boolean drifts(Vector first, Vector last) {
        int tail = Math.ceilDiv(last.size(), 8);
        LongRange early = LongRange.ofAny(first.slice(0, Math.ceilDiv(first.size(), 8), Scratch.HEAP));
        return !early.overlaps(LongRange.ofAny(last.slice(last.size() - tail, tail, Scratch.HEAP)));
    }
}
