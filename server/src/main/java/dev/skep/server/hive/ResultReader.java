package dev.skep.server.hive;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.server.hive.Rows.Slice;
import dev.skep.session.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Cuts a cursor's batches into fetches. A small result is kept, so that it can be read again. Thread-safe.
final class ResultReader {
    /// A fetch stops short of the rows that were asked for when it has about this much, and has one row at least.
    private static final long FETCH_BYTES = 8L << 20;

    private static final long MOST_KEPT_BYTES = 1L << 20;

    private record Piece(FlatVector[] columns, int size, long rowBytes) {}

    private final Cursor cursor;
    private final List<Piece> ahead = new ArrayList<>();
    private volatile @Nullable List<Piece> passed = new ArrayList<>();
    private long passedBytes;
    private int nextRow;
    private long offset;
    private volatile boolean exhausted;

    /// Why rows that [#peek] took from the cursor could not be read. No later row may be delivered in their place.
    private @Nullable SkepException loss;

    ResultReader(Cursor cursor) {
        this.cursor = cursor;
    }

    /// Waits until it has `most` rows or the result ends. Clients take an empty fetch for the end, and some a short
    /// one.
    synchronized Rows next(boolean fromStart, long most) {
        if (cursor.failure() instanceof SkepException failure && failure.code() == ErrorCode.CANCELLED) {
            throw failure;
        }
        if (loss != null) {
            throw loss;
        }
        if (fromStart && offset > 0) {
            rewind();
        }
        Rows rows = cut(most, this::fill);
        offset += rows.count();
        for (Slice slice : rows.slices()) {
            nextRow = slice.to();
            if (nextRow == ahead.getFirst().size) {
                pass(ahead.removeFirst());
            }
        }
        return rows;
    }

    /// What [#next] would return, if the statement has got that far.
    synchronized @Nullable Rows peek(long most) {
        try {
            Rows rows = cut(most, () -> cursor.poll() instanceof Batch batch && ahead.add(pieceOf(batch)));
            return rows.count() == most ? rows : null;
        } catch (SkepException e) {
            loss = e;
            return null;
        }
    }

    /// @param more adds a piece to those ahead, or returns false
    private Rows cut(long most, BooleanSupplier more) {
        List<Slice> slices = new ArrayList<>();
        long rows = 0;
        long bytes = 0;
        while (rows < most && bytes < FETCH_BYTES && (slices.size() < ahead.size() || more.getAsBoolean())) {
            Piece piece = ahead.get(slices.size());
            int from = slices.isEmpty() ? nextRow : 0;
            long wanted = Math.min(most - rows, Math.ceilDiv(FETCH_BYTES - bytes, piece.rowBytes));
            int count = (int) Math.min(wanted, piece.size - from);
            slices.add(new Slice(piece.columns, from, from + count));
            rows += count;
            bytes += count * piece.rowBytes;
        }

        return new Rows(Lists.map(cursor.columns(), Field::type), slices, offset, !exhausted);
    }

    private void rewind() {
        List<Piece> kept = passed;
        if (kept == null) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "The result cannot be read from its start again",
                    "Only that of a session's latest statement is kept, up to 1 MB. Run the query again.");
        }
        ahead.addAll(0, kept);
        kept.clear();
        passedBytes = 0;
        nextRow = 0;
        offset = 0;
        exhausted = false;
    }

    /// Frees the rows that have been read.
    void forget() {
        passed = null;
    }

    /// Whether a fetch has reached the end.
    boolean isExhausted() {
        return exhausted;
    }

    /// False if no rows can be had. A failure waits for the next fetch when this one has rows to deliver.
    private boolean fill() {
        Batch batch;
        try {
            batch = cursor.next();
        } catch (SkepException failure) {
            if (ahead.isEmpty() || failure != cursor.failure()) {
                throw failure;
            }
            return false;
        }
        exhausted = batch == null;
        return batch != null && ahead.add(pieceOf(batch));
    }

    private void pass(Piece piece) {
        nextRow = 0;
        passedBytes += piece.size * piece.rowBytes;
        List<Piece> kept = passed;
        if (kept != null && passedBytes <= MOST_KEPT_BYTES) {
            kept.add(piece);
        } else {
            forget();
        }
    }

    private static Piece pieceOf(Batch batch) {
        FlatVector[] columns = new FlatVector[batch.columnCount()];
        long bytes = 0;
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batch.flat(i);
            bytes += columns[i] instanceof BytesVector texts ? sentBytes(texts) : columns[i].retainedBytes();
        }
        return new Piece(columns, batch.size(), 1 + bytes / batch.size());
    }

    /// Rows that share one text each send it.
    private static long sentBytes(BytesVector texts) {
        long bytes = 0;
        for (int row = 0; row < texts.size(); row++) {
            bytes += Integer.BYTES + (texts.isNull(row) ? 0 : texts.length(row));
        }
        return bytes;
    }
}
