package dev.skep.web.results;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.sort.Sorter;
import dev.skep.engine.spill.StoredPage;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.session.Spool;
import dev.skep.web.http.Problems;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The rows of a result, in the spool, to be paged and sorted. Thread-safe.
public final class KeptResult implements AutoCloseable {
    public static final int UNSORTED = -1;

    /// Some of the rows.
    ///
    /// @param total the rows that are kept
    public record Window(
            List<Grid.Heading> columns, List<List<@Nullable String>> rows, int offset, int total, boolean truncated) {}

    private record Order(int column, boolean descending, int[] rows) {}

    /// A sort holds a whole column outside the memory budget, so they take turns.
    private static final Object SORTING = new Object();

    private final List<Field> columns;
    private final List<Type> types;
    private final ZoneId zone;
    private final Spool.Shelf shelf;
    private final List<StoredPage> pages = new ArrayList<>();
    private final List<Integer> firstRows = new ArrayList<>();
    private final AtomicInteger holders = new AtomicInteger(1);
    private volatile @Nullable Order order;
    private int total;
    private long bytes;
    private boolean truncated;

    private KeptResult(Batches source, Spool.Shelf shelf) {
        this.columns = source.columns();
        this.types = Lists.map(columns, Field::type);
        this.zone = source.zone();
        this.shelf = shelf;
    }

    /// Reads `source` to its end, or until a limit or the spool's is reached.
    public static KeptResult of(Batches source, Spool.Shelf shelf, int mostRows, long mostBytes) {
        KeptResult result = new KeptResult(source, shelf);
        try {
            while (!result.truncated && source.next().get() instanceof Batch batch) {
                int count = result.bytes >= mostBytes ? 0 : Math.min(batch.size(), mostRows - result.total);
                result.truncated = (count > 0 && !result.add(batch, count)) || count < batch.size();
            }
            return result;
        } catch (RuntimeException e) {
            shelf.close();
            throw e;
        }
    }

    /// False if the spool is full. With no rows at all to show, that is an error.
    private boolean add(Batch batch, int count) {
        Batch wanted = count == batch.size()
                ? batch
                : batch.select(IntStream.range(0, count).toArray(), count);
        try {
            pages.add(shelf.add(Page.copyOf(wanted, types)).page());
        } catch (SkepException e) {
            if (e.code() != ErrorCode.LIMIT_EXCEEDED || total == 0) {
                throw e;
            }
            return false;
        }
        firstRows.add(total);
        total += count;
        bytes += pages.getLast().bytes();
        return true;
    }

    public int total() {
        return total;
    }

    public boolean isTruncated() {
        return truncated;
    }

    /// Keeps the rows until one more [#close]. False if they are gone.
    public boolean hold() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            shelf.close();
        }
    }

    public Batches batches() {
        Iterator<StoredPage> rest = pages.iterator();
        return new Batches(
                columns, zone, () -> rest.hasNext() ? rest.next().read().toBatch(Scratch.HEAP) : null);
    }

    /// @param column by which to sort, or [#UNSORTED]
    public Window window(int offset, int limit, int column, boolean descending) {
        long affordable = Math.max(1, (long) Grid.MOST_BYTES * total / Math.max(1, bytes));
        int count = Math.clamp(Math.min(limit, affordable), 0, Math.max(0, total - offset));
        int[] sorted = column == UNSORTED ? null : sortedRows(column, descending);
        // Each is a row and its place in the window. In the order of rows, no page is read twice.
        long[] wanted = new long[count];
        Arrays.setAll(wanted, i -> (long) (sorted == null ? offset + i : sorted[offset + i]) << 32 | i);
        Arrays.sort(wanted);
        List<List<@Nullable String>> rows = new ArrayList<>(Collections.nCopies(count, List.of()));
        Cells cells = new Cells(zone);
        FlatVector[] vectors = {};
        int current = -1;
        for (long each : wanted) {
            int row = (int) (each >>> 32);
            int found = Collections.binarySearch(firstRows, row);
            int page = found >= 0 ? found : -found - 2;
            if (page != current) {
                vectors = Batches.flat(pages.get(page).read().toBatch(Scratch.HEAP));
                current = page;
            }
            rows.set((int) each, Grid.row(cells, columns, vectors, row - firstRows.get(page)));
        }
        return new Window(Grid.headings(columns), rows, offset, total, truncated);
    }

    /// Equal values keep their order, and NULL comes last either way.
    private int[] sortedRows(int column, boolean descending) {
        if (column >= columns.size()) {
            throw Problems.invalid("sort is a column's number, from 0 to " + (columns.size() - 1), null);
        }
        if (order instanceof Order known && known.column == column && known.descending == descending) {
            return known.rows;
        }
        synchronized (SORTING) {
            VectorBuilder builder = VectorBuilder.of(types.get(column));
            pages.forEach(
                    page -> builder.appendAll(page.read().toBatch(Scratch.HEAP).flat(column)));
            int[] rows = Slots.sequence(0, total, Scratch.HEAP);
            SortKey key =
                    new SortKey(new Symbol(column, columns.get(column).name(), types.get(column)), descending, false);
            Sorter.sort(new Vector[] {builder.build()}, List.of(key), rows);
            order = new Order(column, descending, rows);
            return rows;
        }
    }
}
