package dev.skep.tables.journal;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.LockFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The ledger of one `SKEP_HOME`, in its folders `commits` and `trash`.
final class FileLedger implements Ledger {
    private final FileSystem files;
    private final Path running;
    private final Path trash;
    /// Also holds the commit numbers.
    private final LockFile locks;

    FileLedger(Path home, FileSystem files) {
        this.files = files;
        this.running = home.resolve("commits");
        this.trash = home.resolve("trash");
        files.makeFolders(Location.of(running));
        this.locks = LockFile.open(running, "locks");
    }

    @Override
    public @Nullable Lock tryLock(long key) {
        FileLock lock = locks.tryLock(key);
        return lock == null ? null : () -> locks.unlock(lock);
    }

    @Override
    public long[] numbers() {
        long[] numbers = new long[SLOTS];
        ByteBuffer.wrap(locks.read(SLOTS * Long.BYTES)).asLongBuffer().get(numbers);
        return numbers;
    }

    @Override
    public void setNumber(long slots, long number) {
        byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(number).array();
        // Under the file's monitor, so that no thread here reads some of the numbers changed and others not.
        synchronized (locks) {
            for (long rest = slots; rest != 0; rest &= rest - 1) {
                locks.write((long) Long.numberOfTrailingZeros(rest) * Long.BYTES, bytes);
            }
        }
    }

    @Override
    public List<String> names(Shelf shelf) {
        Path folder = folder(shelf);
        String[] names = folder.toFile().list();
        // To take a folder that cannot be listed for an empty one would be to miss a journal.
        if (names == null && (shelf == Shelf.RUNNING || !Files.isReadable(folder) && Files.exists(folder))) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, "Cannot list " + folder);
        }
        return names == null ? List.of() : List.of(names);
    }

    @Override
    public byte[] read(Shelf shelf, String name) {
        Path path = folder(shelf).resolve(name);
        try {
            return Files.readAllBytes(path);
        } catch (NoSuchFileException _) {
            return new byte[0];
        } catch (IOException e) {
            throw FileErrors.of("read", path, e);
        }
    }

    @Override
    public void append(Shelf shelf, String name, byte[] bytes) {
        Path path = folder(shelf).resolve(name);
        try {
            Files.write(path, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw FileErrors.of("write", path, e);
        }
    }

    @Override
    public void replace(Shelf shelf, String name, byte[] bytes) {
        Path path = folder(shelf).resolve(name);
        // Whoever replaces a record holds its lock, so one name for the draft does, and crashes leave at most one.
        Path draft = folder(shelf).resolve("draft");
        try {
            Files.write(draft, bytes);
            files.sync(List.of(Location.of(draft)));
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw FileErrors.of("write", path, e);
        }
    }

    @Override
    public void sync(String name) {
        files.sync(List.of(Location.of(running).child(name)));
    }

    @Override
    public void syncNames() {
        files.sync(List.of(Location.of(running)));
    }

    @Override
    public void retire(String name) {
        files.makeFolders(Location.of(trash));
        files.rename(Location.of(running).child(name), Location.of(trash).child(name));
    }

    @Override
    public void delete(Shelf shelf, String name) {
        files.delete(Location.of(folder(shelf)).child(name));
    }

    @Override
    public @Nullable Origin origin() {
        return null;
    }

    @Override
    public void close() {
        locks.close();
    }

    private Path folder(Shelf shelf) {
        return shelf == Shelf.RUNNING ? running : trash;
    }
}
