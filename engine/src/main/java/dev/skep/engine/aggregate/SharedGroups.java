package dev.skep.engine.aggregate;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Rows;
import dev.skep.engine.pipeline.SplitPage;
import dev.skep.engine.spill.Partitions;
import dev.skep.plan.Plan;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/// Groups that are too many for each worker to have its own. They are split by hash into tables that fit the
/// processor's cache, and a worker brings each table its part of many rows at once.
final class SharedGroups {
    private static final int PARTS = 64;

    private final SpillingGroups[] tables = new SpillingGroups[PARTS];
    private final AtomicInteger visits = new AtomicInteger();

    private final int splitKey;

    /// @param sample some of the groups. Splitting by their most varied key alone has each of its values stored once.
    SharedGroups(Plan.Aggregate aggregate, Groups sample, Partitions overflow, Execution execution) {
        splitKey = sample.mostVariedKey();
        Arrays.setAll(tables, _ -> new SpillingGroups(aggregate, overflow, execution));
    }

    SplitPage split(Batch batch, Vector[] keys, List<Type> types) {
        return SplitPage.of(batch, splitKey < 0 ? keys : new Vector[] {keys[splitKey]}, types, PARTS, 0);
    }

    List<SpillingGroups> tables() {
        return List.of(tables);
    }

    /// Gives each table its part of `pages`, a batch at a time and in their order.
    void visit(List<SplitPage> pages, List<Type> types, Scratch scratch, BiConsumer<SpillingGroups, Batch> step) {
        // Workers start far apart, so that they seldom want the same table.
        int start = Integer.reverse(visits.getAndIncrement()) >>> Integer.numberOfLeadingZeros(PARTS - 1);
        for (int i = 0; i < PARTS; i++) {
            int part = (start + i) % PARTS;
            Rows rows = SplitPage.concatenate(pages, part, types, scratch);
            synchronized (tables[part]) {
                Batches.forEach(rows.size(), scratch, (from, count) -> {
                    step.accept(tables[part], Batch.slice(rows.columns(), from, count, scratch));
                    return true;
                });
            }
        }
    }
}
