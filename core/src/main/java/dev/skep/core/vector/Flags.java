package dev.skep.core.vector;

/// Turns a byte of 0 or 1 for each row into a list of rows.
///
/// The JIT vectorizes a loop that writes flags, but not one that writes a list. So a test writes flags, and this lists
/// them 64 at a time, at a cost that falls with the number that are set.
public final class Flags {

    /// With more bits than this in a word, visiting every flag is quicker than finding each bit.
    private static final int MOST_SPARSE_BITS = 28;

    private Flags() {}

    /// Writes the positions of the set flags among the first `size` to `rows`, and returns their number.
    public static int list(byte[] flags, int size, int[] rows) {
        int count = 0;
        int start = 0;
        for (; start + Long.SIZE <= size; start += Long.SIZE) {
            long bits = interleaved(flags, start);
            int set = Long.bitCount(bits);
            if (set > MOST_SPARSE_BITS) {
                listEach(flags, start, start + Long.SIZE, rows, count);
            } else if (set > 0) {
                listBits(transpose(bits), start, rows, count, count + set);
            }
            count += set;
        }
        return listEach(flags, start, size, rows, count);
    }

    private static int listEach(byte[] flags, int from, int to, int[] rows, int listed) {
        int count = listed;
        for (int i = from; i < to; i++) {
            rows[count] = i;
            count += flags[i];
        }
        return count;
    }

    /// Four at a time, which mispredicts less. The surplus lands in slots that later rows of this word would have had.
    private static void listBits(long word, int start, int[] rows, int from, int to) {
        long bits = word;
        for (int count = from; count < to; count += 4) {
            rows[count] = start + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
            rows[count + 1] = start + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
            rows[count + 2] = start + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
            rows[count + 3] = start + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
        }
    }

    /// Flag `8 * word + byte` as bit `8 * byte + word`.
    private static long interleaved(byte[] flags, int start) {
        long bits = 0;
        for (int word = 0; word < Long.BYTES; word++) {
            bits |= Words.readLong(flags, start + Long.BYTES * word) << word;
        }
        return bits;
    }

    /// Transposes a square of eight by eight bits, by swapping ever larger blocks across its diagonal.
    private static long transpose(long square) {
        return swap(swap(swap(square, 7, 0x00AA00AA00AA00AAL), 14, 0x0000CCCC0000CCCCL), 28, 0xF0F0F0F0L);
    }

    private static long swap(long bits, int distance, long mask) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }
}
