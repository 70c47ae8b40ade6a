package dev.skep.tables.shell;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.formats.Formats;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.OpenFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/// `-cat`, `-text`, `-head` and `-tail`.
record Printing(Invocation call) {
    private static final int PREVIEW_BYTES = 1024;
    private static final long FOLLOW_PAUSE_MILLIS = 5000;

    void cat() {
        call.forEach(call.operands(), item -> print(out -> call.files.copy(fileOf(item), out)));
    }

    /// As `-cat`, but decompresses.
    void text() {
        call.forEach(call.operands(), item -> {
            try (OpenFile file = call.files.open(fileOf(item))) {
                Optional<String> format = Formats.sniff(file);
                if (format.isPresent()) {
                    throw new SkepException(
                            ErrorCode.BAD_FILE,
                            "`" + item.shown() + "': Is not text",
                            "Query it through a table that is STORED AS " + format.get() + ".");
                }
                Optional<StreamCodec> codec = StreamCodec.ofFile(file.name());
                InputStream raw = file.stream(0, file.length());
                try (InputStream in = codec.isPresent() ? codec.get().decompress(raw) : raw) {
                    byte[] buffer = new byte[1 << 16];
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        int count = read;
                        print(out -> out.write(buffer, 0, count));
                    }
                } catch (IOException e) {
                    throw FileErrors.of("read", item.shown(), e);
                }
            }
        });
    }

    void head() {
        call.forEach(
                List.of(call.onlyOperand()),
                item -> printRange(
                        fileOf(item), 0, Math.min(PREVIEW_BYTES, item.status().length())));
    }

    void tail() {
        call.forEach(List.of(call.onlyOperand()), item -> {
            FileStatus file = fileOf(item);
            long printed = Math.max(0, file.length() - PREVIEW_BYTES);
            while (file != null) {
                printRange(file, printed, file.length());
                printed = file.length();
                file = call.has("f") && pause() ? call.files.status(item.location()) : null;
            }
        });
    }

    private boolean pause() {
        call.streams.flush();
        try {
            Thread.sleep(call.number("s", FOLLOW_PAUSE_MILLIS));
            return true;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void printRange(FileStatus status, long from, long to) {
        try (OpenFile file = call.files.open(status)) {
            print(out -> file.stream(Math.min(from, to), to).transferTo(out));
        }
    }

    private void print(FileSystem.Contents contents) {
        try {
            contents.writeTo(call.streams.out());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static FileStatus fileOf(Item item) {
        if (item.isFolder()) {
            throw Invocation.problem(item.shown(), "Is a directory");
        }
        return item.status();
    }
}
