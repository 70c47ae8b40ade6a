package dev.skep.engine.join;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Projector;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.expressions.Selector;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Finds, for one worker's probe batches, the build rows that satisfy a join's whole condition.
final class Matcher {
    /// Takes matches, in ascending order of their probe rows. It may change the arrays.
    @FunctionalInterface
    interface Pairs {
        boolean take(int[] probeRows, int[] buildRows, int count);
    }

    private final BuildSide build;
    private final ChainTable table;
    private final Projector keys;
    private final @Nullable Selector residual;
    private final @Nullable EntryChains byEntry;

    Matcher(
            BuildSide build,
            ChainTable table,
            JoinCondition condition,
            List<Symbol> probeLayout,
            Environment environment) {
        this.build = build;
        this.table = table;
        keys = new Projector(table.probeKeys(), probeLayout, environment);
        byEntry = table instanceof JoinTable keyed && keyed.probeKeys().size() == 1 && !keyed.collides()
                ? new EntryChains(keyed)
                : null;
        residual = condition.residual().isEmpty()
                ? null
                : ExpressionCompiler.compileFilter(
                        Expressions.and(condition.residual()), Lists.concat(probeLayout, build.layout()), environment);
    }

    /// Gives every match to `pairs`, up to a batch at a time.
    ///
    /// @param firstOfChain whether to stop at the first build row of each key
    boolean forEachMatch(Batch probe, boolean firstOfChain, Runnable checkCancelled, Pairs pairs) {
        Scratch scratch = probe.scratch();
        Vector[] probeKeys = keys.evaluate(probe);
        ChainTable.Chains all = find(probeKeys, probe.size(), scratch);
        int[] rows = all.probeRows();
        int[] chains = all.firsts();
        int found = all.count();
        int[] next = table.next();
        if (next == null || firstOfChain) {
            int count = keepMatching(probe, probeKeys, rows, chains, found);
            return count == 0 || pairs.take(rows, chains, count);
        }
        int[] probeRows = scratch.ints(Batch.MAX_ROWS);
        int[] buildRows = scratch.ints(Batch.MAX_ROWS);
        long mark = scratch.mark();
        for (int at = 0; at < found; ) {
            checkCancelled.run();
            int count = 0;
            int row = chains[at];
            int stop = all.stop(at);
            while (count < Batch.MAX_ROWS) {
                probeRows[count] = rows[at];
                buildRows[count++] = row;
                row = next[row];
                if (row == stop) {
                    if (++at == found) {
                        break;
                    }
                    row = chains[at];
                    stop = all.stop(at);
                }
            }
            if (at < found) {
                chains[at] = row;
            }
            count = keepMatching(probe, probeKeys, probeRows, buildRows, count);
            if (count > 0 && !pairs.take(probeRows, buildRows, count)) {
                return false;
            }
            scratch.reset(mark);
        }
        return true;
    }

    /// For each probe row, whether it has a match. All chains are walked side by side, each only to its first match.
    boolean[] findAny(Batch probe, Runnable checkCancelled) {
        Scratch scratch = probe.scratch();
        boolean[] matched = scratch.booleans(probe.size());
        Arrays.fill(matched, 0, probe.size(), false);
        Vector[] probeKeys = keys.evaluate(probe);
        ChainTable.Chains all = find(probeKeys, probe.size(), scratch);
        int[] rows = all.probeRows();
        int[] chains = all.firsts();
        int open = all.count();
        int[] next = table.next();
        if (next == null || chainsMatchWhole()) {
            setAll(matched, rows, keepMatching(probe, probeKeys, rows, chains, open));
            return matched;
        }
        int[] probeRows = scratch.ints(Batch.MAX_ROWS);
        int[] buildRows = scratch.ints(Batch.MAX_ROWS);
        int[] stops = Objects.requireNonNullElseGet(all.stops(), () -> Slots.repeat(-1, all.count(), scratch));
        long mark = scratch.mark();
        while (open > 0) {
            checkCancelled.run();
            int steps = Batch.MAX_ROWS / open;
            int count = 0;
            for (int i = 0; i < open; i++) {
                for (int step = 0; step < steps && chains[i] != stops[i]; step++) {
                    probeRows[count] = rows[i];
                    buildRows[count++] = chains[i];
                    chains[i] = next[chains[i]];
                }
            }
            setAll(matched, probeRows, keepMatching(probe, probeKeys, probeRows, buildRows, count));
            int stillOpen = 0;
            for (int i = 0; i < open; i++) {
                rows[stillOpen] = rows[i];
                chains[stillOpen] = chains[i];
                stops[stillOpen] = stops[i];
                stillOpen += chains[i] != stops[i] && !matched[rows[i]] ? 1 : 0;
            }
            open = stillOpen;
            scratch.reset(mark);
        }
        return matched;
    }

    /// Whether a probe row that matches the first row of a chain matches all of it.
    boolean chainsMatchWhole() {
        return residual == null && !table.collides();
    }

    static void setAll(boolean[] flags, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            flags[rows[i]] = true;
        }
    }

    /// Writes the positions of the `count` flags from `from` on that equal `wanted` to `rows`; returns their number.
    static int select(boolean[] flags, int from, int count, boolean wanted, int[] rows) {
        int found = 0;
        for (int i = from; i < from + count; i++) {
            rows[found] = i;
            found += flags[i] == wanted ? 1 : 0;
        }
        return found;
    }

    private ChainTable.Chains find(Vector[] probeKeys, int count, Scratch scratch) {
        return byEntry != null && probeKeys[0] instanceof DictionaryVector coded
                ? byEntry.find(coded, scratch)
                : table.find(probeKeys, count, scratch);
    }

    private int keepMatching(Batch probe, Vector[] probeKeys, int[] probeRows, int[] buildRows, int candidates) {
        Scratch scratch = probe.scratch();
        int count = table instanceof JoinTable keyed && keyed.collides()
                ? keyed.keepEqual(probeKeys, probeRows, buildRows, candidates, scratch)
                : candidates;
        if (residual == null || count == 0) {
            return count;
        }
        int[] passed = scratch.ints(count);
        int kept =
                residual.select(probe.select(probeRows, count).beside(build.gather(buildRows, count, scratch)), passed);
        for (int i = 0; i < kept; i++) {
            probeRows[i] = probeRows[passed[i]];
            buildRows[i] = buildRows[passed[i]];
        }
        return kept;
    }
}
