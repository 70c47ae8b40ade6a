package dev.skep.tables.acid;

import dev.skep.metastore.transaction.ValidWriteIds;
import java.util.HashMap;
import java.util.Map;

/// A set of row ids.
final class DeletedRows {
    private static final long ORIGIN_BYTES = 80;

    private final Map<Origin, NumberSet> byOrigin = new HashMap<>();

    private record Origin(long writeId, long bucket) {}

    /// The rows that the valid events of a file delete.
    static DeletedRows in(EventFile file, ValidWriteIds valid) {
        DeletedRows deleted = new DeletedRows();
        boolean allValid = valid.equals(ValidWriteIds.ALL);
        for (int stripe = 0; stripe < file.stripes(); stripe++) {
            file.read(stripe, (count, writeIds, buckets, numbers, deleters) -> {
                int from = 0;
                while (from < count) {
                    int to = from + 1;
                    while (to < count
                            && writeIds[to] == writeIds[from]
                            && buckets[to] == buckets[from]
                            && (allValid || deleters[to] == deleters[from])) {
                        to++;
                    }
                    if (allValid || valid.isValid(deleters[from])) {
                        NumberSet set = deleted.setOf(new Origin(writeIds[from], buckets[from]));
                        for (int i = from; i < to; i++) {
                            set.add(numbers[i]);
                        }
                    }
                    from = to;
                }
            });
        }
        return deleted.sealed();
    }

    /// Call [#sealed] after the last.
    void addAll(DeletedRows other) {
        other.byOrigin.forEach((origin, numbers) -> setOf(origin).addAll(numbers));
    }

    private NumberSet setOf(Origin origin) {
        return byOrigin.computeIfAbsent(origin, _ -> new NumberSet());
    }

    DeletedRows sealed() {
        byOrigin.values().forEach(NumberSet::seal);
        return this;
    }

    /// The row numbers that go with the other two parts of an id.
    NumberSet numbers(long writeId, int bucket) {
        return byOrigin.getOrDefault(new Origin(writeId, bucket), NumberSet.EMPTY);
    }

    long retainedBytes() {
        long bytes = 0;
        for (NumberSet numbers : byOrigin.values()) {
            bytes += ORIGIN_BYTES + numbers.retainedBytes();
        }
        return bytes;
    }
}
