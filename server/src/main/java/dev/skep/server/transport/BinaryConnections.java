package dev.skep.server.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.AbstractConnection;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.util.Blocker;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/// Takes over from Jetty the connections that start as binary Thrift does, and gives each a thread.
///
/// Those that have yet to sign in are strangers. They have a deadline, and when there are too many the oldest makes
/// way, so that no number of stalled peers keeps a client out.
final class BinaryConnections extends AbstractConnectionFactory implements ConnectionFactory.Detecting {
    static final int MOST_STRANGERS = 256;

    private static final int BUFFER_BYTES = 16 << 10;

    private final CallHandler handler;
    private final ThriftPort.Rules rules;
    private final SequencedSet<Peer> strangers = new LinkedHashSet<>();
    private final Set<Peer> admitted = new HashSet<>();

    BinaryConnections(CallHandler handler, ThriftPort.Rules rules) {
        super("thrift");
        this.handler = handler;
        this.rules = rules;
    }

    /// A SASL start, a message with a version, or one without, whose first bytes are the length of a short name.
    @Override
    public Detection detect(ByteBuffer start) {
        if (!start.hasRemaining()) {
            return Detection.NEED_MORE_BYTES;
        }
        int first = start.get(start.position()) & 0xFF;
        return first == Sasl.START || first == 0x80 || first == 0 ? Detection.RECOGNIZED : Detection.NOT_RECOGNIZED;
    }

    @Override
    public Connection newConnection(Connector connector, EndPoint endPoint) {
        return configure(new Peer(endPoint, connector), connector, endPoint);
    }

    /// Returns the stranger that must make way, if one must.
    private synchronized @Nullable Peer arrive(Peer peer) {
        strangers.add(peer);
        return strangers.size() > MOST_STRANGERS ? strangers.removeFirst() : null;
    }

    /// False if the port is full.
    private synchronized boolean admit(Peer peer) {
        strangers.remove(peer);
        admitted.add(peer);
        return admitted.size() <= rules.mostConnections();
    }

    private synchronized void leave(Peer peer) {
        strangers.remove(peer);
        admitted.remove(peer);
    }

    private final class Peer extends AbstractConnection implements Connection.UpgradeTo {
        private final Scheduler scheduler;
        private final NextCall nextCall;
        private ByteBuffer received = BufferUtil.EMPTY_BUFFER;
        private volatile @Nullable Caller caller;

        Peer(EndPoint endPoint, Connector connector) {
            super(endPoint, connector.getExecutor());
            this.scheduler = connector.getScheduler();
            this.nextCall = new NextCall(endPoint);
        }

        @Override
        public void onUpgradeTo(ByteBuffer start) {
            received = BufferUtil.allocate(Math.max(BUFFER_BYTES, start.remaining()));
            BufferUtil.append(received, start);
        }

        @Override
        public void onOpen() {
            super.onOpen();
            if (arrive(this) instanceof Peer oldest) {
                oldest.close();
            }
            Thread.ofPlatform().name("skep-connection").daemon().start(this::converse);
        }

        /// Never called: the connection's thread asks for input with callbacks of its own.
        @Override
        public void onFillable() {}

        @Override
        public boolean onIdleExpired(TimeoutException timeout) {
            return !(caller instanceof Caller known && handler.needsConnection(known));
        }

        private void converse() {
            Scheduler.Task deadline = scheduler.schedule(this::close, rules.patience());
            try {
                if (getEndPoint().getRemoteSocketAddress() instanceof InetSocketAddress remote) {
                    Caller arrived = new Caller(remote.getAddress(), rules.passwords());
                    caller = arrived;
                    Conversation.hold(input(), output(), arrived, handler, () -> {
                        deadline.cancel();
                        getEndPoint().setIdleTimeout(rules.idleTimeout().toMillis());
                        if (!admit(this)) {
                            close();
                        }
                    });
                }
            } finally {
                deadline.cancel();
                nextCall.close();
                leave(this);
                close();
            }
        }

        private InputStream input() {
            return new BlockInput() {
                @Override
                public int read(byte[] target, int offset, int length) throws IOException {
                    if (!received.hasRemaining() && !receive()) {
                        return -1;
                    }
                    int count = Math.min(length, received.remaining());
                    received.get(target, offset, count);
                    return count;
                }
            };
        }

        /// False at the end of the input.
        private boolean receive() throws IOException {
            BufferUtil.clear(received);
            for (boolean first = true; getEndPoint().fill(received) == 0; first = false) {
                if (first && nextCall.comesSoon()) {
                    continue;
                }
                try (Blocker.Callback readable = Blocker.callback()) {
                    getEndPoint().fillInterested(readable);
                    readable.block();
                }
            }
            return received.hasRemaining();
        }

        private OutputStream output() {
            return new OutputStream() {
                @Override
                public void write(int oneByte) throws IOException {
                    write(new byte[] {(byte) oneByte}, 0, 1);
                }

                @Override
                public void write(byte[] source, int offset, int length) throws IOException {
                    try (Blocker.Callback written = Blocker.callback()) {
                        getEndPoint().write(written, ByteBuffer.wrap(source, offset, length));
                        written.block();
                    }
                }
            };
        }
    }
}
