package dev.skep.tables.acid;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// A set of numbers, in blocks of 65,536. A member takes two bytes, or less where a bitmap of its block is smaller.
///
/// One thread fills it and [#seal]s it. After that any may read it.
final class NumberSet {
    static final NumberSet EMPTY = new NumberSet();

    /// As many as a chunk has rows.
    private static final int BLOCK = 1 << Character.SIZE;

    private static final int MOST_LISTED = BLOCK / Character.SIZE;
    private static final long BLOCK_OVERHEAD_BYTES = 112;

    private final Map<Long, Block> blocks = new HashMap<>();
    private long lastKey;
    private @Nullable Block last;

    private static final class Block {
        char[] listed = new char[4];
        int size;

        @Nullable
        BitSet bits;

        void add(int offset) {
            if (size == MOST_LISTED) {
                bits = listedAsBits(BLOCK);
                listed = new char[0];
                size = 0;
            }
            if (bits != null) {
                bits.set(offset);
                return;
            }
            if (size == listed.length) {
                listed = Arrays.copyOf(listed, Math.min(MOST_LISTED, 2 * size));
            }
            listed[size++] = (char) offset;
        }

        BitSet toBits() {
            return bits != null ? bits : listedAsBits(listed[size - 1] + 1);
        }

        private BitSet listedAsBits(int length) {
            BitSet made = new BitSet(length);
            for (int i = 0; i < size; i++) {
                made.set(listed[i]);
            }
            return made;
        }

        void seal() {
            Arrays.sort(listed, 0, size);
            int distinct = 0;
            for (int i = 0; i < size; i++) {
                if (distinct == 0 || listed[i] != listed[distinct - 1]) {
                    listed[distinct++] = listed[i];
                }
            }
            size = distinct;
            listed = Arrays.copyOf(listed, size);
        }

        void forEach(int from, int to, long shift, LongConsumer action) {
            if (bits != null) {
                for (int at = bits.nextSetBit(from); at >= 0 && at < to; at = bits.nextSetBit(at + 1)) {
                    action.accept(at + shift);
                }
                return;
            }
            int at = Arrays.binarySearch(listed, (char) from);
            for (at = at < 0 ? ~at : at; at < size && listed[at] < to; at++) {
                action.accept(listed[at] + shift);
            }
        }
    }

    void add(long number) {
        long key = number >> Character.SIZE;
        if (last == null || key != lastKey) {
            last = blocks.computeIfAbsent(key, _ -> new Block());
            lastKey = key;
        }
        last.add((char) number);
    }

    /// @param other sealed
    void addAll(NumberSet other) {
        other.blocks.forEach((key, block) -> block.forEach(0, BLOCK, key << Character.SIZE, this::add));
    }

    NumberSet seal() {
        blocks.values().forEach(Block::seal);
        return this;
    }

    /// Tells `action` of each member in a range, in ascending order and with `shift` added.
    void forEach(long from, long count, long shift, LongConsumer action) {
        long end = from + count;
        for (long start = from & -BLOCK; start < end && !blocks.isEmpty(); start += BLOCK) {
            if (blocks.get(start >> Character.SIZE) instanceof Block block) {
                block.forEach(
                        (int) Math.max(0, from - start), (int) Math.min(BLOCK, end - start), start + shift, action);
            }
        }
    }

    /// The members of one block, counted from its start, or null if it has none. The caller must not change it.
    @Nullable
    BitSet block(long key) {
        return blocks.get(key) instanceof Block block ? block.toBits() : null;
    }

    long retainedBytes() {
        long bytes = BLOCK_OVERHEAD_BYTES;
        for (Block block : blocks.values()) {
            bytes += BLOCK_OVERHEAD_BYTES + (block.bits != null ? block.bits.size() / Byte.SIZE : 2L * block.size);
        }
        return bytes;
    }
}
