package dev.skep.formats.parquet;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;

/// A map in a file may have a key twice. The format says that its last value counts.
final class RepeatedKeys {
    /// Up to this many keys, comparing every pair costs less than hashing them.
    private static final int FEW = 6;

    private RepeatedKeys() {}

    /// `maps` with each key once, where it first stood. Its entries must lie in row order.
    static ArrayVector resolve(ArrayVector maps) {
        FlatVector keys = ((StructVector) maps.elements()).fields().getFirst();
        if (!mayRepeat(maps, keys)) {
            return maps;
        }
        long[] hashes = Hashing.ofAll(keys, Scratch.HEAP);
        int[] kept = new int[keys.size()];
        int[] starts = new int[maps.size()];
        int[] ends = new int[maps.size()];
        // Places in `kept`, plus one. Those of earlier rows count as free, so the table is never cleared.
        int[] table = new int[64];
        int count = 0;
        for (int row = 0; row < maps.size(); row++) {
            starts[row] = count;
            if (2 * maps.length(row) > table.length) {
                table = new int[4 * Integer.highestOneBit(maps.length(row))];
            }
            for (int entry = maps.starts()[row]; entry < maps.ends()[row]; entry++) {
                int slot = (int) (hashes[entry] >>> 32) & (table.length - 1);
                while (table[slot] > starts[row] && !isSame(keys, hashes, entry, kept[table[slot] - 1])) {
                    slot = (slot + 1) & (table.length - 1);
                }
                if (table[slot] <= starts[row]) {
                    table[slot] = ++count;
                }
                kept[table[slot] - 1] = entry;
            }
            ends[row] = count;
        }
        return count == keys.size()
                ? maps
                : new ArrayVector(
                        maps.size(), maps.elements().gather(kept, count, Scratch.HEAP), starts, ends, maps.nulls());
    }

    private static boolean mayRepeat(ArrayVector maps, FlatVector keys) {
        for (int row = 0; row < maps.size(); row++) {
            if (maps.length(row) > FEW) {
                return true;
            }
            for (int a = maps.starts()[row] + 1; a < maps.ends()[row]; a++) {
                for (int b = maps.starts()[row]; b < a; b++) {
                    if (keys instanceof BytesVector texts
                            ? Ordering.equalBytes(texts, a, texts, b)
                            : Ordering.compare(keys, a, keys, b) == 0) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean isSame(FlatVector keys, long[] hashes, int a, int b) {
        return hashes[a] == hashes[b] && !keys.isNull(a) && Ordering.compare(keys, a, keys, b) == 0;
    }
}
