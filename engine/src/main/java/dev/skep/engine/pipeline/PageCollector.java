package dev.skep.engine.pipeline;

import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Keeps all the rows that it receives, in the order in which one thread would deliver them.
public final class PageCollector implements Receiver {
    /// A page, and the [Worker#sequence] of the morsel that it came from.
    private record Entry(long sequence, Page page) {}

    private final List<Type> types;
    private final Reservation memory;
    private final PerWorker<List<Entry>> entries = new PerWorker<>(ArrayList::new);

    private PageCollector(List<Type> types, Reservation memory) {
        this.types = types;
        this.memory = memory;
    }

    /// All the rows of `input`, charged to `memory`.
    public static List<Page> collect(
            Operator input, List<Type> types, List<RuntimeFilter> filters, Reservation memory) {
        PageCollector collector = new PageCollector(types, memory);
        input.run(collector, filters);
        return collector.pages();
    }

    @Override
    public Sink open(Worker worker) {
        List<Entry> own = entries.of(worker);
        return batch -> {
            Page page = Page.copyOf(batch, types);
            memory.add(page.retainedBytes());
            own.add(new Entry(worker.sequence(), page));
            return true;
        };
    }

    private List<Page> pages() {
        List<Entry> all = new ArrayList<>();
        entries.all().forEach(all::addAll);
        all.sort(Comparator.comparingLong(Entry::sequence));
        return Lists.map(all, Entry::page);
    }
}
