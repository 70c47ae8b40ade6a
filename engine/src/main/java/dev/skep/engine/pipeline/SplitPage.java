package dev.skep.engine.pipeline;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/// A page whose rows are grouped by the hash of their keys, so that each part of many such pages can be worked on
/// within the processor's cache.
public record SplitPage(Page page, int[] starts) {
    /// @param seed as for [Buckets#byHash]
    public static SplitPage of(Batch batch, Vector[] keys, List<Type> types, int parts, int seed) {
        Buckets buckets = Buckets.byHash(keys, batch.size(), parts, seed, batch.scratch());
        return new SplitPage(Page.copyOf(batch.select(buckets.rows(), batch.size()), types), buckets.starts());
    }

    /// One part of each of `pages`, joined end to end.
    public static Rows concatenate(List<SplitPage> pages, int part, List<Type> types, Scratch scratch) {
        return concatenate(pages, part, part + 1, types, scratch);
    }

    /// The same for the parts from `from` up to `to`.
    public static Rows concatenate(List<SplitPage> pages, int from, int to, List<Type> types, Scratch scratch) {
        List<Rows.Stretch> stretches = new ArrayList<>(pages.size());
        for (SplitPage split : pages) {
            int size = split.starts[to] - split.starts[from];
            if (size > 0) {
                stretches.add(new Rows.Stretch(split.page.columns(), split.starts[from], size));
            }
        }
        return Rows.ofStretches(stretches, types, scratch);
    }
}
