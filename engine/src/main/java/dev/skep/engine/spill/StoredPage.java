package dev.skep.engine.spill;

import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Source;
import java.util.List;
import java.util.function.Supplier;

/// A page in memory or on disk.
///
/// @param bytes what it takes in memory
public record StoredPage(int size, long bytes, Supplier<Page> reader) {
    /// Joining pages end to end briefly doubles them, and an index or an order takes this much for each row.
    private static final long WORKING_BYTES_PER_ROW = 32;

    public static StoredPage inMemory(Page page) {
        return new StoredPage(page.size(), page.retainedBytes(), () -> page);
    }

    public Page read() {
        return reader.get();
    }

    /// The memory that an operator needs to work on these rows among others.
    public long workingBytes() {
        return 2 * bytes + WORKING_BYTES_PER_ROW * size;
    }

    /// Delivers stored pages, each as a morsel.
    public record Input(List<StoredPage> pages, Execution execution) implements Operator {
        @Override
        public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
            Source source = (number, sink, scratch) ->
                    sink.push(pages.get(number).read().toBatch(scratch));
            return execution.run(
                    pages.size(), pages.stream().mapToLong(StoredPage::size).sum(), source, receiver);
        }
    }
}
