package dev.skep.tables.write;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.metastore.PartitionNames;
import dev.skep.tables.layout.PartitionValues;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Numbers the partitions that rows belong to, in the order they are met.
final class DynamicPartitions {
    private final FileTarget target;
    private final ZoneId zone;
    private final Settings settings;
    private final List<List<String>> partitions = new ArrayList<>();
    private final Map<List<String>, Integer> numbers = new HashMap<>();
    private @Nullable Key[] slots = new Key[64];
    private int keyCount;

    /// Values of the dynamic keys, as vectors of one row. Those that are spelled alike share a partition.
    private record Key(long hash, FlatVector[] values, int partition) {}

    DynamicPartitions(FileTarget target, Environment environment) {
        this.target = target;
        this.zone = environment.zone();
        this.settings = environment.settings();
    }

    List<String> values(int partition) {
        return target.hasDynamicPartitions() ? partitions.get(partition) : target.staticValues();
    }

    /// The number of each row's partition.
    int[] of(Batch batch) {
        int[] found = Slots.repeat(0, batch.size(), batch.scratch());
        if (!target.hasDynamicPartitions()) {
            return found;
        }
        FlatVector[] keys = new FlatVector
                [target.partitionKeys().size() - target.staticValues().size()];
        Arrays.setAll(keys, key -> batch.flat(batch.columnCount() - keys.length + key));
        long[] hashes = Hashing.ofRows(keys, batch.size(), batch.scratch());
        for (int row = 0; row < batch.size(); row++) {
            found[row] = find(keys, row, hashes[row]);
        }
        return found;
    }

    private int find(FlatVector[] keys, int row, long hash) {
        for (int slot = firstSlot(hash); ; slot = (slot + 1) & (slots.length - 1)) {
            Key key = slots[slot];
            if (key == null) {
                return add(keys, row, hash);
            }
            if (key.hash == hash && matches(key, keys, row)) {
                return key.partition;
            }
        }
    }

    private static boolean matches(Key key, FlatVector[] keys, int row) {
        for (int i = 0; i < keys.length; i++) {
            if (Ordering.compare(key.values[i], 0, keys[i], row) != 0) {
                return false;
            }
        }
        return true;
    }

    private int add(FlatVector[] keys, int row, long hash) {
        List<String> spelled = new ArrayList<>(target.staticValues());
        FlatVector[] values = new FlatVector[keys.length];
        for (int i = 0; i < keys.length; i++) {
            Type type = target.partitionKeys().get(spelled.size()).type();
            values[i] = VectorBuilder.copy(type, keys[i].slice(row, 1, Scratch.HEAP), Scratch.HEAP);
            String text = PartitionValues.spell(type, Values.get(type, keys[i], row), zone);
            spelled.add(text.equals(PartitionNames.DEFAULT_VALUE) && !target.takesIds() ? defaultName() : text);
        }
        int partition = numbers.computeIfAbsent(spelled, _ -> partitions.size());
        if (partition == partitions.size()) {
            partitions.add(spelled);
            WriteSettings.checkPartitions(target, partitions.size(), WriteSettings.MOST_PARTITIONS, settings);
            WriteSettings.checkPartitions(target, partitions.size(), WriteSettings.MOST_PARTITIONS_PER_NODE, settings);
        }
        if (++keyCount * 2 > slots.length) {
            @Nullable Key[] old = slots;
            slots = new Key[2 * old.length];
            for (Key key : old) {
                if (key != null) {
                    place(key);
                }
            }
        }
        place(new Key(hash, values, partition));
        return partition;
    }

    /// Changes to a stored row find its partition by its value, which only the usual name would lead back to.
    private String defaultName() {
        String name = settings.get(WriteSettings.DEFAULT_PARTITION);
        if (name.isEmpty() || (target.events() != null && !name.equals(PartitionNames.DEFAULT_VALUE))) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "The default partition of " + target.describe() + " cannot be called '" + name + "'",
                    "A table whose rows can be updated needs the usual name: RESET "
                            + WriteSettings.DEFAULT_PARTITION.key() + ".");
        }
        return name;
    }

    private void place(Key key) {
        int slot = firstSlot(key.hash);
        while (slots[slot] != null) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = key;
    }

    private int firstSlot(long hash) {
        return (int) (hash >>> 32) & (slots.length - 1);
    }
}
