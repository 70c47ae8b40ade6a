package dev.skep.server.hive;

import dev.skep.core.vector.BytesBuilder;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/// Writes the row sets of one operation. A client asks for the next when it has gone through the last, so that one is
/// written meanwhile. Thread-safe.
final class RowSets {
    /// A row set, and which of the result's rows it holds.
    private record Prepared(long offset, int count, BytesBuilder bytes) {}

    private final Operation operation;
    private @Nullable Prepared prepared;

    RowSets(Operation operation) {
        this.operation = operation;
    }

    synchronized void write(Rows rows, BytesBuilder out) throws TException {
        if (prepared != null && prepared.offset == rows.offset() && prepared.count == rows.count()) {
            out.write(prepared.bytes.room(0), 0, prepared.bytes.position());
        } else {
            prepared = null;
            encode(rows, out);
        }
    }

    /// Guesses that the client will ask for the next `most` rows.
    synchronized void prepareNext(long most) {
        BytesBuilder bytes = prepared == null ? new BytesBuilder() : prepared.bytes;
        prepared = null;
        if (operation.reader().peek(most) instanceof Rows rows) {
            try {
                bytes.moveTo(0);
                encode(rows, bytes);
                prepared = new Prepared(rows.offset(), rows.count(), bytes);
            } catch (TException | RuntimeException _) {
                // The fetch that wants these rows fails in the same way, and has someone to tell.
            }
        }
    }

    private void encode(Rows rows, BytesBuilder out) throws TException {
        new RowSetWriter(out, rows, operation.cursor().zone())
                .write(operation.session().version());
    }
}
