package dev.skep.tables.journal;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A ledger that no other process sees, and that ends with this one.
final class MemoryLedger implements Ledger {
    private final Set<Long> locks = ConcurrentHashMap.newKeySet();
    private final long[] numbers = new long[SLOTS];
    private final Map<String, byte[]> running = new ConcurrentHashMap<>();
    private final Map<String, byte[]> trash = new ConcurrentHashMap<>();

    @Override
    public @Nullable Lock tryLock(long key) {
        return locks.add(key) ? () -> locks.remove(key) : null;
    }

    @Override
    public synchronized long[] numbers() {
        return numbers.clone();
    }

    @Override
    public synchronized void setNumber(long slots, long number) {
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            numbers[Long.numberOfTrailingZeros(rest)] = number;
        }
    }

    @Override
    public List<String> names(Shelf shelf) {
        return List.copyOf(records(shelf).keySet());
    }

    @Override
    public byte[] read(Shelf shelf, String name) {
        return records(shelf).getOrDefault(name, new byte[0]);
    }

    @Override
    public void append(Shelf shelf, String name, byte[] bytes) {
        records(shelf)
                .merge(
                        name,
                        bytes,
                        (old, added) -> ByteBuffer.allocate(old.length + added.length)
                                .put(old)
                                .put(added)
                                .array());
    }

    @Override
    public void replace(Shelf shelf, String name, byte[] bytes) {
        records(shelf).put(name, bytes);
    }

    @Override
    public void sync(String name) {}

    @Override
    public void syncNames() {}

    @Override
    public void retire(String name) {
        trash.put(name, read(Shelf.RUNNING, name));
        running.remove(name);
    }

    @Override
    public void delete(Shelf shelf, String name) {
        records(shelf).remove(name);
    }

    @Override
    public @Nullable Origin origin() {
        return null;
    }

    @Override
    public void close() {}

    private Map<String, byte[]> records(Shelf shelf) {
        return shelf == Shelf.RUNNING ? running : trash;
    }
}
