package dev.skep.server.hive;

import dev.skep.core.vector.BytesBuilder;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/// Writes the row sets of one operation. A client asks for the next when it has gone through the last, so that one is
/// written meanwhile. Thread-safe.
final class RowSets {
    /// A row set, and which of the result's rows it holds. With an offset of -1 it is only a buffer.
    private record Prepared(long offset, int count, BytesBuilder bytes) {}

    private final Operation operation;
    private @Nullable Prepared prepared;

    RowSets(Operation operation) {
        this.operation = operation;
    }

    /// The result is the caller's, until it gives it to [#prepareNext].
    synchronized BytesBuilder bytesOf(Rows rows) throws TException {
        Prepared known = prepared;
        prepared = null;
        BytesBuilder bytes = known == null ? new BytesBuilder() : known.bytes;
        if (known == null || known.offset != rows.offset() || known.count != rows.count()) {
            encode(rows, bytes);
        }
        return bytes;
    }

    /// Guesses that the client will ask for the next `most` rows.
    ///
    /// @param spare a row set that has been sent
    synchronized void prepareNext(long most, BytesBuilder spare) {
        if (operation.reader().isExhausted()) {
            return;
        }
        prepared = new Prepared(-1, 0, spare);
        if (operation.reader().peek(most) instanceof Rows rows) {
            try {
                encode(rows, spare);
                prepared = new Prepared(rows.offset(), rows.count(), spare);
            } catch (TException | RuntimeException _) {
                // The fetch that wants these rows fails in the same way, and has someone to tell.
            }
        }
    }

    private void encode(Rows rows, BytesBuilder out) throws TException {
        out.moveTo(0);
        new RowSetWriter(out, rows, operation.cursor().zone())
                .write(operation.session().version());
    }
}
