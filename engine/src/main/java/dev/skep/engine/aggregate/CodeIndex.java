package dev.skep.engine.aggregate;

import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Prefetch;
import java.util.Arrays;

/// Numbers 64-bit codes in the order in which they first appear.
sealed interface CodeIndex {
    /// An array if that wastes little beside the rows and groups so far, and otherwise a hash table.
    ///
    /// @param paidSlots the length of an array whose clearing costs no more than the rows so far did
    static CodeIndex suiting(double codeCount, int groups, long paidSlots) {
        return suitsArray(codeCount, groups, paidSlots) ? new Direct((int) codeCount) : new Hashed(groups);
    }

    private static boolean suitsArray(double codeCount, int groups, long paidSlots) {
        return codeCount <= Math.min(Math.max(Math.min(paidSlots, 1 << 22), 8L * groups), 1 << 28);
    }

    /// Whether another kind of index would now be quicker.
    boolean isOutgrown(double codeCount, long paidSlots);

    /// Writes each code's number to `groups`, and the rows that brought a new one to `newRows`. Returns their count.
    int assign(long[] codes, int count, int[] groups, int[] newRows);

    long retainedBytes();

    /// A slot for each possible code, holding its number plus one.
    final class Direct implements CodeIndex {
        private static final int CACHED_SLOTS = 1 << 18;
        private final int[] slots;
        private int size;

        Direct(int codeCount) {
            slots = new int[codeCount];
        }

        @Override
        public boolean isOutgrown(double codeCount, long paidSlots) {
            return false;
        }

        @Override
        public int assign(long[] codes, int count, int[] groups, int[] newRows) {
            int[] table = slots;
            if (table.length > CACHED_SLOTS) {
                for (int i = 0; i < count; i++) {
                    groups[i] = (int) codes[i];
                }
                Prefetch.elements(table, groups, count);
            }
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

    /// Open addressing, in four-byte slots so that more of them stay in the cache. A slot holds the number of a
    /// code plus one and, in the bits that this leaves, some of its hash, which spares reading other codes.
    final class Hashed implements CodeIndex {
        private int[] slots = {};
        /// By number plus one.
        private long[] known = {0};

        private int size;

        Hashed(int codes) {
            makeRoom(codes);
        }

        @Override
        public boolean isOutgrown(double codeCount, long paidSlots) {
            return suitsArray(codeCount, size, paidSlots);
        }

        @Override
        public int assign(long[] codes, int count, int[] groups, int[] newRows) {
            makeRoom(size + count);
            int open = findAtHome(codes, count, groups, newRows);
            int[] table = slots;
            int mask = table.length - 1;
            int added = 0;
            for (int at = 0; at < open; at++) {
                int i = newRows[at];
                long hash = Hashing.ofLong(codes[i]);
                int tag = (int) hash & ~mask;
                int slot = home(hash, mask);
                while (table[slot] != 0 && ((table[slot] & ~mask) != tag || known[table[slot] & mask] != codes[i])) {
                    slot = (slot + 1) & mask;
                }
                if (table[slot] == 0) {
                    newRows[added++] = i;
                    known[size + added] = codes[i];
                    table[slot] = tag | (size + added);
                }
                groups[i] = (table[slot] & mask) - 1;
            }
            size += added;
            return added;
        }

        @Override
        public long retainedBytes() {
            return 4L * slots.length + 8L * known.length;
        }

        /// Settles the codes that lie in their home slots, with no branches. Lists the others, and returns their
        /// number.
        private int findAtHome(long[] codes, int count, int[] groups, int[] others) {
            int[] table = slots;
            int mask = table.length - 1;
            for (int i = 0; i < count; i++) {
                long hash = Hashing.ofLong(codes[i]);
                groups[i] = home(hash, mask);
                others[i] = (int) hash;
            }
            Prefetch.elements(table, groups, count);
            for (int i = 0; i < count; i++) {
                int entry = table[groups[i]];
                groups[i] = (entry & mask) * (Integer.numberOfLeadingZeros((entry ^ others[i]) & ~mask) >>> 5);
            }
            Prefetch.elements(known, groups, count);
            int open = 0;
            for (int i = 0; i < count; i++) {
                int group = groups[i] * (Long.numberOfLeadingZeros(known[groups[i]] ^ codes[i]) >>> 6) - 1;
                groups[i] = group;
                others[open] = i;
                open += group >>> 31;
            }
            return open;
        }

        private void makeRoom(int codes) {
            if (codes < slots.length / 2) {
                return;
            }
            slots = new int[Math.max(16, 4 * Integer.highestOneBit(codes))];
            known = Arrays.copyOf(known, slots.length / 2);
            int mask = slots.length - 1;
            for (int number = 1; number <= size; number++) {
                long hash = Hashing.ofLong(known[number]);
                int slot = home(hash, mask);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = ((int) hash & ~mask) | number;
            }
        }

        private static int home(long hash, int mask) {
            return (int) (hash >>> 32) & mask;
        }
    }
}
