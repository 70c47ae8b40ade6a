package dev.skep.engine.aggregate;

import dev.skep.core.vector.Hashing;

/// Numbers 64-bit codes in the order in which they first appear.
sealed interface CodeIndex {
    /// An array if that wastes little beside the rows and groups so far, and otherwise a hash table.
    static CodeIndex suiting(double codeCount, int groups, int incoming, long rowsSeen) {
        long mostSlots = Math.max(Math.min(256 * rowsSeen, 1 << 20), 16L * groups);
        return codeCount <= Math.min(mostSlots, 1 << 28) ? new Direct((int) codeCount) : new Hashed(groups + incoming);
    }

    boolean hasRoom(int moreCodes);

    /// Writes each code's number to `groups`, and the rows that brought a new one to `newRows`. Returns their count.
    int assign(long[] codes, int count, int[] groups, int[] newRows);

    long retainedBytes();

    /// A slot for each possible code, holding its number plus one.
    final class Direct implements CodeIndex {
        private final int[] slots;
        private int size;

        Direct(int codeCount) {
            slots = new int[codeCount];
        }

        @Override
        public boolean hasRoom(int moreCodes) {
            return true;
        }

        @Override
        public int assign(long[] codes, int count, int[] groups, int[] newRows) {
            int[] table = slots;
            int added = 0;
            for (int i = 0; i < count; i++) {
                int code = (int) codes[i];
                int number = table[code];
                if (number == 0) {
                    newRows[added++] = i;
                    number = size + added;
                    table[code] = number;
                }
                groups[i] = number - 1;
            }
            size += added;
            return added;
        }

        @Override
        public long retainedBytes() {
            return 4L * slots.length;
        }
    }

    /// Open addressing. A slot is two neighbouring words, the code and its number plus one, for a single cache miss.
    final class Hashed implements CodeIndex {
        private final long[] slots;
        private final int shift;
        private int size;

        Hashed(int codes) {
            int bits = Math.min(29, Integer.SIZE - Integer.numberOfLeadingZeros(codes) + 1);
            slots = new long[2 << bits];
            shift = Long.SIZE - bits;
        }

        @Override
        public boolean hasRoom(int moreCodes) {
            return size + moreCodes <= slots.length / 3;
        }

        @Override
        public int assign(long[] codes, int count, int[] groups, int[] newRows) {
            long[] table = slots;
            // A pass with no branches settles the codes in their home slots, and overlaps the cache misses of all.
            for (int i = 0; i < count; i++) {
                int slot = home(codes[i]);
                groups[i] = (int) table[slot + 1] * (Long.numberOfLeadingZeros(table[slot] ^ codes[i]) >>> 6) - 1;
            }
            int added = 0;
            for (int i = 0; i < count; i++) {
                if (groups[i] < 0) {
                    int slot = home(codes[i]);
                    while (table[slot + 1] != 0 && table[slot] != codes[i]) {
                        slot = (slot + 2) & (table.length - 1);
                    }
                    if (table[slot + 1] == 0) {
                        newRows[added++] = i;
                        table[slot] = codes[i];
                        table[slot + 1] = (long) size + added;
                    }
                    groups[i] = (int) table[slot + 1] - 1;
                }
            }
            size += added;
            return added;
        }

        @Override
        public long retainedBytes() {
            return 8L * slots.length;
        }

        private int home(long code) {
            return (int) (Hashing.ofLong(code) >>> shift) * 2;
        }
    }
}
