package dev.skep.engine.join;

import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.plan.Expression;
import dev.skep.plan.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Links the build rows into chains, and finds for a probe row the chain that holds all its matches. Immutable.
sealed interface ChainTable permits JoinTable, BandTable {
    /// With fewer rows, trying them all is as quick as searching them.
    int FEWEST_ROWS_TO_SORT = 16;

    /// For the `count` probe rows that have one, a chain's first build row. The caller may change the arrays.
    ///
    /// @param stops for each, the build row before which to stop; null if that is always the chain's end
    record Chains(int count, int[] probeRows, int[] firsts, int @Nullable [] stops) {
        int stop(int chain) {
            return stops == null ? -1 : stops[chain];
        }
    }

    static ChainTable of(BuildSide build, JoinCondition condition, List<Symbol> probeLayout, Scratch scratch) {
        Band band = condition.leftKeys().isEmpty() && build.size() >= FEWEST_ROWS_TO_SORT
                ? Band.of(condition.residual(), probeLayout, build.layout())
                : null;
        return band == null ? new JoinTable(build, condition, null, scratch) : new BandTable(build, band, scratch);
    }

    /// What [#find] must know of each probe row.
    List<Expression> probeKeys();

    Chains find(Vector[] probeKeys, int count, Scratch scratch);

    /// For each build row the next in its chain, or -1; null if every chain is one row.
    int @Nullable [] next();

    /// Whether two different keys share a chain, so that each row of one must be compared.
    default boolean collides() {
        return false;
    }
}
