package dev.skep.tables.fs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/// A file whose every read is a slow request, so that it asks for few, large ranges, several at a time.
///
/// The file is cut into blocks. A read wants its own blocks, those ahead of it in the range that was
/// [announced][#willRead] for it, and the first of every range announced since the last read. Wanted blocks that
/// touch become one request. A block is dropped when all of it has been read, or when too many are held.
public final class RangedFile implements OpenFile {
    /// Fetches ranges. Many threads call it at once.
    public interface Source extends AutoCloseable {
        void fetch(long position, byte[] target);

        @Override
        void close();
    }

    static final int BLOCK_BYTES = 128 << 10;
    static final int REQUEST_BLOCKS = 32;

    private static final int MOST_BLOCKS_HELD = 512;
    private static final int MOST_BLOCKS_AHEAD = 4 * REQUEST_BLOCKS;

    /// Up to this size a file is fetched whole, which takes hardly longer than a part.
    private static final int SMALL_FILE_BYTES = 1 << 20;

    private final FileStatus status;
    private final Source source;
    private final Executor requests;

    /// The least lately used come first.
    private final SequencedMap<Long, Block> blocks = new LinkedHashMap<>(16, 0.75f, true);

    /// The end of each announced range that has not been read to its end, by its start.
    private final NavigableMap<Long, Long> announced = new TreeMap<>();

    private final List<Long> unstarted = new ArrayList<>();
    private volatile boolean closed;

    /// A part of the answer to a request that began at `requestStart`.
    private static final class Block {
        final CompletableFuture<byte[]> request;
        final long requestStart;
        int bytesRead;

        Block(CompletableFuture<byte[]> request, long requestStart) {
            this.request = request;
            this.requestStart = requestStart;
        }
    }

    public RangedFile(FileStatus status, Source source, Executor requests) {
        this.status = status;
        this.source = source;
        this.requests = requests;
    }

    @Override
    public String name() {
        return status.location().toString();
    }

    @Override
    public long length() {
        return status.length();
    }

    @Override
    public synchronized void willRead(long position, long count) {
        if (position >= 0 && count > 0 && position <= length() - count) {
            announced.merge(position, position + count, Math::max);
            unstarted.add(position);
        }
    }

    @Override
    public void read(long position, byte[] target, int offset, int count) {
        if (position < 0 || position > length() - count) {
            throw damaged("it points to bytes beyond its end");
        }
        long end = position + count;
        long at = position;
        while (at < end) {
            for (Block block : claim(at, Math.min(end, at + (long) MOST_BLOCKS_AHEAD * BLOCK_BYTES))) {
                int part = (int) (Math.min(end, (at / BLOCK_BYTES + 1) * BLOCK_BYTES) - at);
                System.arraycopy(
                        await(block), (int) (at - block.requestStart), target, offset + (int) (at - position), part);
                at += part;
            }
        }
    }

    /// The blocks that hold the bytes from `start` up to `end`, all of them on their way.
    private synchronized List<Block> claim(long start, long end) {
        request(wantedFor(start, end));
        List<Block> claimed = new ArrayList<>();
        for (long index = start / BLOCK_BYTES; index * BLOCK_BYTES < end; index++) {
            Block block = Objects.requireNonNull(blocks.get(index));
            claimed.add(block);
            block.bytesRead += (int) (Math.min(end, (index + 1) * BLOCK_BYTES) - Math.max(start, index * BLOCK_BYTES));
            if (block.bytesRead >= BLOCK_BYTES && length() > SMALL_FILE_BYTES) {
                blocks.remove(index);
            }
        }
        while (blocks.size() > MOST_BLOCKS_HELD) {
            blocks.pollFirstEntry();
        }
        return claimed;
    }

    private NavigableSet<Long> wantedFor(long start, long end) {
        NavigableSet<Long> wanted = new TreeSet<>();
        if (length() <= SMALL_FILE_BYTES) {
            addAbsent(wanted, 0, length());
            return wanted;
        }
        addAbsent(wanted, start, end);
        long ahead =
                (long) BLOCK_BYTES * Math.min(MOST_BLOCKS_HELD / 2 / Math.max(1, announced.size()), MOST_BLOCKS_AHEAD);
        for (long first : unstarted) {
            addAbsent(wanted, first, Math.min(announced.getOrDefault(first, first), first + ahead / 4));
        }
        unstarted.clear();
        Map.Entry<Long, Long> range = announced.floorEntry(start);
        if (range != null && end >= range.getValue()) {
            announced.remove(range.getKey());
        } else if (range != null) {
            // The window grows with what has been read, so that a reader who stops early wastes little. It is
            // refilled only when half is used, so that requests stay large.
            long window = Math.min(ahead, ahead / 4 + end - range.getKey());
            if (!blocks.containsKey(Math.min(range.getValue() - 1, end + window / 2) / BLOCK_BYTES)) {
                addAbsent(wanted, end, Math.min(range.getValue(), end + window));
            }
        }
        return wanted;
    }

    private void addAbsent(Set<Long> wanted, long start, long end) {
        for (long index = start / BLOCK_BYTES; start < end && index * BLOCK_BYTES < end; index++) {
            if (!blocks.containsKey(index)) {
                wanted.add(index);
            }
        }
    }

    private void request(NavigableSet<Long> wanted) {
        while (!wanted.isEmpty()) {
            long first = wanted.removeFirst();
            int count = 1;
            while (count < REQUEST_BLOCKS && wanted.remove(first + count)) {
                count++;
            }
            long start = first * BLOCK_BYTES;
            int bytes = (int) Math.min((long) count * BLOCK_BYTES, length() - start);
            CompletableFuture<byte[]> request = CompletableFuture.supplyAsync(() -> fetch(start, bytes), requests);
            for (int i = 0; i < count; i++) {
                blocks.put(first + i, new Block(request, start));
            }
        }
    }

    private byte[] fetch(long start, int count) {
        if (closed) {
            throw new IllegalStateException(name() + " is closed");
        }
        byte[] bytes = new byte[count];
        source.fetch(start, bytes);
        return bytes;
    }

    private static byte[] await(Block block) {
        try {
            return block.request.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        blocks.clear();
        source.close();
    }
}
