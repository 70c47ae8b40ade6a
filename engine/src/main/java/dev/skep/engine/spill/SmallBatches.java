package dev.skep.engine.spill;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;

/// Joins the small batches of one worker's morsel into a page. A selective filter leaves thousands of them, and each
/// page is work for the one thread that later puts all in order.
final class SmallBatches {
    static final int MOST_ROWS = Batch.MAX_ROWS / 8;

    private final List<Type> types;
    private final ObjLongConsumer<Page> target;
    private final List<Page> pages = new ArrayList<>();
    private long sequence;
    private int rows;

    /// @param target takes each page, and the [Worker#sequence] of its morsel
    SmallBatches(List<Type> types, ObjLongConsumer<Page> target) {
        this.types = types;
        this.target = target;
    }

    void add(Batch batch, long ofMorsel) {
        if (ofMorsel != sequence || rows + batch.size() > Batch.MAX_ROWS) {
            flush(batch.scratch());
        }
        pages.add(Page.copyOf(batch, types));
        sequence = ofMorsel;
        rows += batch.size();
    }

    void flush(Scratch scratch) {
        if (!pages.isEmpty()) {
            target.accept(new Page(rows, Rows.concatenate(pages, types, scratch).columns()), sequence);
            pages.clear();
            rows = 0;
        }
    }
}
