package dev.skep.bench.engine;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/// Carries objects between the benchmark and a worker, whose standard streams stay free for the JVM's own output.
final class Link implements AutoCloseable {
    private final SocketChannel channel;
    private final ObjectOutputStream out;
    private final ObjectInputStream in;

    Link(SocketChannel channel) throws IOException {
        this.channel = channel;
        this.out = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
        out.flush();
        this.in = new ObjectInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    }

    void send(Object message) throws IOException {
        out.reset();
        out.writeObject(message);
        out.flush();
    }

    <T> T receive(Class<T> type) throws IOException {
        try {
            return type.cast(in.readObject());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("Both ends have one class path", e);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
