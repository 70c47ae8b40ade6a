package dev.skep.server.transport;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.io.EndPoint;
import org.jspecify.annotations.Nullable;

/// Lets the thread of a busy connection wait on its socket itself. Jetty's selector would wake two more threads for
/// each of the six calls that make a statement.
///
/// The wait is short, since only Jetty notices that a connection is idle or has been closed.
final class NextCall implements AutoCloseable {
    private static final long SOON_MILLIS = 10;

    private final Object transport;
    private @Nullable Selector selector;

    NextCall(EndPoint endPoint) {
        EndPoint inner = endPoint;
        while (inner instanceof EndPoint.Wrapper wrapper) {
            inner = wrapper.unwrap();
        }
        transport = inner.getTransport();
    }

    /// Whether bytes arrive within a moment. If not, it frees what a wait takes.
    boolean comesSoon() {
        try {
            if (selector == null) {
                selector = Selector.open();
                ((SocketChannel) transport).register(selector, SelectionKey.OP_READ);
            }
            if (selector.select(_ -> {}, SOON_MILLIS) > 0) {
                return true;
            }
        } catch (IOException _) {
            // The socket is closed, or the process is short of descriptors. Jetty's wait handles both.
        }
        close();
        return false;
    }

    @Override
    public void close() {
        try (Selector _ = selector) {
            selector = null;
        } catch (IOException _) {
            // It holds nothing that could be lost.
        }
    }
}
