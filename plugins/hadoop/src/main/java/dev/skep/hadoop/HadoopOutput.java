package dev.skep.hadoop;

import dev.skep.tables.fs.Location;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;

/// Writes a remote file, which is durable once it is closed. Its failures name the file.
final class HadoopOutput extends OutputStream {
    private final Client client;
    private final Location location;
    private final FSDataOutputStream out;
    private boolean closed;

    HadoopOutput(Client client, Location location, FSDataOutputStream out) {
        this.client = client;
        this.location = location;
        this.out = out;
    }

    @Override
    public void write(int value) {
        client.run("write", location, _ -> out.write(value));
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        client.run("write", location, _ -> out.write(bytes, offset, count));
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        client.run("write", location, _ -> {
            try (out) {
                if (!location.isObjectStore()) {
                    out.hsync();
                }
            }
        });
    }
}
