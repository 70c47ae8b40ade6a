package dev.skep.stages.exchange;

import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.sort.Sorter;
import dev.skep.engine.spill.PageEncoder;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Evenly spaced rows of a task's sort keys, from which the driver finds ranges of like size.
public final class KeySample {
    private final List<Type> types;
    private final int[] columns;
    private final int mostRows;
    private List<VectorBuilder> kept;
    private long stride = 1;
    private long seen;

    KeySample(List<Symbol> keys, List<Symbol> layout, int mostRows) {
        this.types = Projector.typesOf(keys);
        this.columns = keys.stream().mapToInt(layout::indexOf).toArray();
        this.mostRows = mostRows;
        this.kept = Lists.map(types, VectorBuilder::of);
    }

    void add(Batch batch) {
        for (long row = kept.getFirst().size() * stride - seen;
                row < batch.size();
                row = kept.getFirst().size() * stride - seen) {
            for (int key = 0; key < columns.length; key++) {
                kept.get(key).append(batch.flat(columns[key]), (int) row);
            }
            if (kept.getFirst().size() == 2 * mostRows) {
                halve();
            }
        }
        seen += batch.size();
    }

    private void halve() {
        List<VectorBuilder> fewer = Lists.map(types, VectorBuilder::of);
        for (int key = 0; key < columns.length; key++) {
            FlatVector values = kept.get(key).build();
            for (int row = 0; row < values.size(); row += 2) {
                fewer.get(key).append(values, row);
            }
        }
        kept = fewer;
        stride *= 2;
    }

    byte[] toBlock() {
        return Block.encode(0, 0, kept.getFirst().size(), Lists.map(kept, VectorBuilder::build), PageEncoder.plain());
    }

    /// Cuts the rows of some tasks into `count` ranges, some of which are empty if a key is frequent.
    public static Partitioning.ByRange ranges(List<SortKey> keys, List<Written> tasks, int count) {
        List<VectorBuilder> all =
                Lists.map(keys, key -> VectorBuilder.of(key.symbol().type()));
        List<Double> weights = new ArrayList<>();
        double total = 0;
        for (Written task : tasks) {
            if (task.sample() instanceof byte[] sample) {
                Page page = Block.decode(sample);
                for (int key = 0; key < keys.size(); key++) {
                    all.get(key).appendAll(page.columns()[key].flatten(Scratch.HEAP));
                }
                weights.addAll(Collections.nCopies(page.size(), (double) task.rows() / page.size()));
                total += (double) task.rows();
            }
        }
        List<FlatVector> values = Lists.map(all, VectorBuilder::build);
        int[] order = Slots.sequence(0, weights.size(), Scratch.HEAP);
        Sorter.sort(values.toArray(new Vector[0]), keys, order);
        int[] chosen = new int[count - 1];
        int found = 0;
        double passed = 0;
        for (int row : order) {
            passed += weights.get(row);
            while (found < chosen.length && passed >= total * (found + 1) / count) {
                chosen[found++] = row;
            }
        }
        int bounds = found;
        List<FlatVector> limits = Lists.map(values, column -> column.gather(chosen, bounds, Scratch.HEAP));
        return new Partitioning.ByRange(keys, Block.encode(0, 0, bounds, limits, PageEncoder.plain()), count);
    }
}
