package dev.skep.web.imports;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.formats.InputFile;
import dev.skep.web.http.Caller;
import dev.skep.web.http.Request;
import dev.skep.web.http.Tokens;
import dev.skep.web.imports.Choices.Options;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/// A file that waits to be imported. It has no name on disk, so it cannot outlive the process. Thread-safe.
final class Upload implements InputFile, AutoCloseable {
    private final String id = Tokens.next();
    private final Caller owner;
    private final String name;
    private final FileChannel channel;
    private final Map<Options, Layout> lastLayout = new HashMap<>();
    private volatile long length;
    private volatile Instant used = Instant.now();

    Upload(Caller owner, String name, Path folder) throws IOException {
        this.owner = owner;
        this.name = name;
        this.channel = FileChannel.open(
                Files.createTempFile(Files.createDirectories(folder), "upload-", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    void receive(Request request, long limit) {
        length = request.receiveFile(Channels.newOutputStream(channel), limit);
    }

    String id() {
        return id;
    }

    Caller owner() {
        return owner;
    }

    Instant used() {
        return used;
    }

    /// Inferring reads the whole file, and most requests send back the options that they were given.
    synchronized Layout layout(Options options, Environment environment) {
        Layout layout = lastLayout.get(options);
        if (layout == null) {
            layout = Layout.of(this, options, environment);
            lastLayout.clear();
            lastLayout.put(options, layout);
            lastLayout.put(layout.options(), layout);
        }
        return layout;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void read(long position, byte[] target, int offset, int count) {
        used = Instant.now();
        ByteBuffer bytes = ByteBuffer.wrap(target, offset, count);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, position + bytes.position() - offset) < 0) {
                    throw damaged("it ends too early");
                }
            }
        } catch (IOException e) {
            throw new SkepException(
                            ErrorCode.FILE_SYSTEM, "The upload " + name + " can no longer be read", "Upload it again.")
                    .causedBy(e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException _) {
            // Nothing in it is wanted any more.
        }
    }
}
