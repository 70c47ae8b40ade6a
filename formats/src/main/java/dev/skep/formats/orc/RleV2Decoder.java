package dev.skep.formats.orc;

import dev.skep.core.vector.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// The integer encoding of Hive 0.12 and later. The top two bits of a run's header choose one of four kinds.
final class RleV2Decoder extends IntegerDecoder {
    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /// The bits that each five-bit width code stands for.
    private static final int[] WIDTHS = {
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48,
        56, 64
    };

    private static final int SHORT_REPEAT = 0;
    private static final int DIRECT = 1;
    private static final int PATCHED_BASE = 2;
    private static final int SHORTEST_REPEAT = 3;
    private static final int LONGEST_HEADER = 12;
    private static final int MOST_PATCHES = 31;

    /// The header of a delta run with no widths, at most 32 values, a first value under 128, and a step of 0.
    private static final long SMALL_DELTA = 0xC000_0000_0000_0000L;

    private static final long SMALL_DELTA_MASK = 0xFFE0_80FF_0000_0000L;

    /// The bits that are 0 in the header of a short repeat of a value under 128.
    private static final long SMALL_REPEAT_MASK = 0xF880_0000_0000_0000L;

    /// The header of a direct run of values of at most four bits.
    private static final long SMALL_DIRECT = 0x4000_0000_0000_0000L;

    private static final long SMALL_DIRECT_MASK = 0xF800_0000_0000_0000L;
    private static final int LONGEST_SMALL_REPEAT = 32;
    private static final int SMALL_VALUES_AT_ONCE = 2048;

    private final long[] patches = new long[MOST_PATCHES];
    private byte[] smallValues = {};

    RleV2Decoder(OrcStream in, boolean signed) {
        super(in, signed);
    }

    @Override
    int decodeRuns(long[] out, int at, int goal) {
        while (at < goal) {
            int reached = decodeThroughBytes(out, at, goal);
            reached = reached > at ? reached : decodeShortRuns(out, at, goal);
            at = reached > at ? reached : at + decodeLongRun(out, at);
        }
        return at;
    }

    private int decodeThroughBytes(long[] out, int at, int goal) {
        int most = Math.min(goal - at, SMALL_VALUES_AT_ONCE);
        if (smallValues.length < most + SMALL_SLACK) {
            smallValues = new byte[most + SMALL_SLACK];
        }
        byte[] small = smallValues;
        int count = decodeSmallRuns(small, 0, most);
        if (count > 0) {
            widen(small, count, out, at);
        }
        return at + count;
    }

    private static void widen(byte[] small, int count, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = small[i];
        }
    }

    /// Columns with few distinct values, and the scales of decimals, have a run every few rows. As bytes, such a run
    /// is a few whole words whatever its length, and the two kinds of repeat need no branch between them, which
    /// could not be predicted.
    @Override
    int decodeSmallRuns(byte[] out, int from, int goal) {
        in.request(LONGEST_HEADER);
        byte[] bytes = in.bytes;
        int position = in.position;
        int last = Math.max(position, in.limit - LONGEST_HEADER);
        int at = from;
        while (at < goal && position <= last) {
            long header = wordAt(bytes, position);
            int lengthLessOne = (int) (header >>> 48) & 511;
            long delta = header >> 63;
            if ((header & SMALL_DIRECT_MASK) == SMALL_DIRECT) {
                int width = ((int) (header >>> 57) & 3) + 1;
                // The next run cannot start before this is known, and scales and most codes are of four bits.
                int end = position
                        + (width == 4 ? 3 + (lengthLessOne >> 1) : 2 + ((width * (lengthLessOne + 1) + 7) >>> 3));
                if (end > in.limit) {
                    break;
                }
                Words.writeLong(out, at, spreadEight(header << 16, width));
                if (lengthLessOne >= 8) {
                    spreadEights(bytes, position + 2 + width, width, out, at + 8, at + lengthLessOne + 1);
                }
                at += lengthLessOne + 1;
                position = end;
            } else if ((header & (delta & SMALL_DELTA_MASK | ~delta & SMALL_REPEAT_MASK)) == (delta & SMALL_DELTA)) {
                long word = (header >>> 48 - (delta & 8) & 0xFF) * 0x0101_0101_0101_0101L;
                for (int i = 0; i < LONGEST_SMALL_REPEAT; i += Long.BYTES) {
                    Words.writeLong(out, at + i, word);
                }
                at += (int) (delta & (lengthLessOne + 1) | ~delta & ((header >>> 56) + SHORTEST_REPEAT));
                position += 2 + (bytes[position] >> 7 & 2);
            } else {
                break;
            }
        }
        in.advanceTo(position);
        if (zigzag() != 0) {
            restoreSigns(out, from, at);
        }
        return at;
    }

    private static void spreadEights(byte[] bytes, int position, int width, byte[] out, int from, int to) {
        for (int at = from; at < to; at += 8, position += width) {
            Words.writeLong(out, at, spreadEight(wordAt(bytes, position), width));
        }
    }

    private static void restoreSigns(byte[] small, int from, int to) {
        for (int i = from; i < to; i += Long.BYTES) {
            long word = Words.readLong(small, i);
            Words.writeLong(small, i, (word >>> 1 & 0x7F7F_7F7F_7F7F_7F7FL) ^ (word & 0x0101_0101_0101_0101L) * 0xFF);
        }
    }

    /// The first eight values of `word`, the first in the lowest byte. It halves them thrice.
    private static long spreadEight(long word, int width) {
        long all = word >>> -(width << 3);
        long fours = all >>> (width << 2) | (all & ((1L << (width << 2)) - 1)) << 32;
        long pairMask = ((1L << (width << 1)) - 1) * 0x0000_0001_0000_0001L;
        long pairs = (fours >>> (width << 1) & pairMask) | (fours & pairMask) << 16;
        long mask = ((1L << width) - 1) * 0x0001_0001_0001_0001L;
        return (pairs >>> width & mask) | (pairs & mask) << 8;
    }

    /// The same for the other runs that lie within a word or two. Each writes a fixed number of slots, which costs
    /// less than a loop whose length cannot be predicted.
    private int decodeShortRuns(long[] out, int at, int goal) {
        byte[] bytes = in.bytes;
        int position = in.position;
        int last = Math.max(position, in.limit - LONGEST_HEADER);
        while (at < goal && position <= last) {
            long header = wordAt(bytes, position);
            int kind = (int) (header >>> 62);
            int count = ((int) (header >>> 48) & 511) + 1;
            int width = ((int) (header >>> 57) & 31) + 1;
            if (kind == SHORT_REPEAT) {
                int byteCount = (int) (header >>> 59) + 1;
                fillTen(restoreSign(wordAt(bytes, position + 1) >>> -(byteCount << 3)), out, at);
                position += 1 + byteCount;
                at += ((int) (header >>> 56) & 7) + SHORTEST_REPEAT;
            } else if (kind == DIRECT && count <= 8 && width <= 8) {
                unpackEight(wordAt(bytes, position + 2), width, zigzag(), out, at);
                position += 2 + ((width * count + 7) >>> 3);
                at += count;
            } else {
                break;
            }
        }
        in.advanceTo(position);
        return at;
    }

    private static void fillTen(long value, long[] out, int at) {
        for (int i = 0; i < 10; i++) {
            out[at + i] = value;
        }
    }

    private int decodeLongRun(long[] out, int at) {
        long header = wordAt(in.bytes, in.position);
        int kind = (int) (header >>> 62);
        int widthCode = (int) (header >>> 57) & 31;
        int count = ((int) (header >>> 48) & 511) + 1;
        in.advanceTo(in.position + 2);
        if (kind == DIRECT) {
            unpack(WIDTHS[widthCode], zigzag(), out, at, count);
        } else if (kind == PATCHED_BASE) {
            patchedBase(WIDTHS[widthCode], (int) (header >>> 32), out, at, count);
        } else {
            delta(widthCode, out, at, count);
        }
        return count;
    }

    /// Offsets from a base, where the few large ones have their high bits in a list of patches.
    private void patchedBase(int width, int header, long[] out, int at, int count) {
        int baseBytes = (header >>> 13 & 7) + 1;
        int patchWidth = WIDTHS[header >>> 8 & 31];
        int gapWidth = (header >>> 5 & 7) + 1;
        int patchCount = header & 31;
        if (patchWidth + gapWidth > Long.SIZE) {
            throw in.damaged("a run of integers has patches of more than 64 bits");
        }
        long signAndMagnitude = wordAt(in.bytes, in.position + 2);
        long magnitude = (signAndMagnitude & Long.MAX_VALUE) >>> (Long.SIZE - Byte.SIZE * baseBytes);
        long base = signAndMagnitude < 0 ? -magnitude : magnitude;
        in.advanceTo(in.position + 2 + baseBytes);

        unpack(width, 0, out, at, count);
        unpack(nextWidth(patchWidth + gapWidth), 0, patches, 0, patchCount);
        long patched = 0;
        for (int i = 0; i < patchCount; i++) {
            patched += patches[i] >>> patchWidth;
            if (patched >= count) {
                throw in.damaged("a run of integers has a patch beyond its end");
            }
            out[at + (int) patched] |= (patches[i] & ((1L << patchWidth) - 1)) << width;
        }
        for (int i = at; i < at + count; i++) {
            out[i] += base;
        }
    }

    /// A first value and a first step. Width code 0 repeats that step; otherwise the sizes of the others follow.
    private void delta(int widthCode, long[] out, int at, int count) {
        long value = restoreSign(in.readVarint());
        long storedStep = in.readVarint();
        long step = (storedStep >>> 1) ^ -(storedStep & 1);
        int end = at + count;
        if (widthCode == 0 && step == 0) {
            Arrays.fill(out, at, end, value);
        } else if (widthCode == 0) {
            for (int i = at; i < end; i++) {
                out[i] = value;
                value += step;
            }
        } else {
            out[at] = value;
            value += step;
            out[at + 1] = value;
            unpack(WIDTHS[widthCode], 0, out, at + 2, Math.max(0, count - 2));
            long direction = step < 0 ? -1 : 1;
            for (int i = at + 2; i < end; i++) {
                value += direction * out[i];
                out[i] = value;
            }
        }
    }

    /// Reads `count` values of `width` bits, the highest bit first. Widths above 32 are whole bytes, so one word
    /// always holds a value.
    private void unpack(int width, int zigzag, long[] out, int at, int count) {
        int length = (width * count + 7) >>> 3;
        in.require(length);
        byte[] bytes = in.bytes;
        int from = in.position;
        in.position = from + length;
        int done = 0;
        if (count >= 16) {
            done = width <= 8
                    ? unpackEights(bytes, from, width, zigzag, out, at, count)
                    : width == 16
                            ? unpackShorts(bytes, from, zigzag, out, at, count)
                            : width == 24 ? unpackTriples(bytes, from, zigzag, out, at, count) : 0;
        }
        int drop = Long.SIZE - width;
        for (int i = done, bit = done * width; i < count; i++, bit += width) {
            long stored = wordAt(bytes, from + (bit >>> 3)) << (bit & 7) >>> drop;
            out[at + i] = (stored >>> zigzag) ^ -(stored & zigzag);
        }
    }

    private static int unpackEights(byte[] bytes, int from, int width, int zigzag, long[] out, int at, int count) {
        int whole = count & -8;
        for (int i = at; i < at + whole; i += 8, from += width) {
            unpackEight(wordAt(bytes, from), width, 0, out, i);
        }
        return restoreSigns(zigzag, out, at, whole);
    }

    private static void unpackEight(long word, int width, int zigzag, long[] out, int at) {
        long mask = (1L << width) - 1;
        for (int k = 0; k < 8; k++) {
            word = Long.rotateLeft(word, width);
            long stored = word & mask;
            out[at + k] = (stored >>> zigzag) ^ -(stored & zigzag);
        }
    }

    private static int unpackShorts(byte[] bytes, int from, int zigzag, long[] out, int at, int count) {
        int whole = count & -4;
        for (int i = at; i < at + whole; i += 4, from += Long.BYTES) {
            long word = wordAt(bytes, from);
            out[i] = word >>> 48;
            out[i + 1] = word >>> 32 & 0xFFFF;
            out[i + 2] = word >>> 16 & 0xFFFF;
            out[i + 3] = word & 0xFFFF;
        }
        return restoreSigns(zigzag, out, at, whole);
    }

    private static int unpackTriples(byte[] bytes, int from, int zigzag, long[] out, int at, int count) {
        int whole = count & -2;
        for (int i = at; i < at + whole; i += 2, from += 6) {
            long word = wordAt(bytes, from);
            out[i] = word >>> 40;
            out[i + 1] = word >>> 16 & 0xFF_FFFF;
        }
        return restoreSigns(zigzag, out, at, whole);
    }

    private static int restoreSigns(int zigzag, long[] out, int at, int count) {
        if (zigzag != 0) {
            for (int i = at; i < at + count; i++) {
                out[i] = (out[i] >>> 1) ^ -(out[i] & 1);
            }
        }
        return count;
    }

    /// The least width with a code that holds `bits`.
    private static int nextWidth(int bits) {
        int found = Arrays.binarySearch(WIDTHS, bits);
        return WIDTHS[found >= 0 ? found : -found - 1];
    }

    private static long wordAt(byte[] bytes, int position) {
        return (long) BIG_ENDIAN.get(bytes, position);
    }
}
