package dev.skep.engine.window;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.functions.BoundFunction;
import java.util.Arrays;
import java.util.Objects;

/// The window functions that need only a row's place among its partition and its peers.
final class RankFunctions {
    private RankFunctions() {}

    static FlatVector compute(BoundFunction function, OrderedPart part) {
        int[] starts = part.partitions().starts();
        int[] ends = part.partitions().ends();
        int[] peerStarts = part.peers().starts();
        int[] peerEnds = part.peers().ends();
        if (function.resultType() == PrimitiveType.DOUBLE) {
            double[] shares = new double[part.size()];
            Arrays.setAll(
                    shares,
                    function.name().equals("cume_dist")
                            ? i -> (double) (peerEnds[i] - starts[i]) / (ends[i] - starts[i])
                            : i -> (double) (peerStarts[i] - starts[i]) / Math.max(1, ends[i] - starts[i] - 1));
            return new DoubleVector(shares.length, shares, null);
        }
        long[] ranks = new long[part.size()];
        switch (function.name()) {
            case "row_number" -> Arrays.setAll(ranks, i -> i - starts[i] + 1);
            case "rank" -> Arrays.setAll(ranks, i -> peerStarts[i] - starts[i] + 1);
            case "dense_rank" ->
                Arrays.setAll(ranks, i -> starts[i] == i ? 1 : ranks[i - 1] + (peerStarts[i] == i ? 1 : 0));
            default -> {
                long tiles = (Long) Objects.requireNonNull(function.constants().get(0));
                Arrays.setAll(ranks, i -> tile(i - starts[i], ends[i] - starts[i], tiles));
            }
        }
        return new LongVector(ranks.length, ranks, null, Integer.SIZE - 1);
    }

    /// When the rows do not divide evenly, the first tiles get one more.
    private static long tile(int row, int rows, long tiles) {
        long small = rows / tiles;
        long largeTiles = rows % tiles;
        long rowsInLarge = largeTiles * (small + 1);
        return 1 + (row < rowsInLarge ? row / (small + 1) : largeTiles + (row - rowsInLarge) / small);
    }
}
