package dev.skep.formats.container;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.formats.Damage;
import dev.skep.formats.DataFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/// A file that can be entered at any sync marker. The blocks after a marker belong to the split in which it starts.
public abstract class SyncedFile implements DataFile {
    /// The random bytes of a marker.
    public static final int SYNC_BYTES = 16;

    private static final long SHORTEST_SPLIT = 4L << 20;
    private static final long LONGEST_SPLIT = 32L << 20;

    private final byte[] marker;
    private final List<Split> splits;

    /// @param start where the first block is, or a marker before it
    protected SyncedFile(InputFile file, long start, byte[] marker) {
        this.marker = marker.clone();
        long length = file.length() - start;
        long count = Math.ceilDiv(length, Math.clamp(length / 8, SHORTEST_SPLIT, LONGEST_SPLIT));
        List<Split> all = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            long offset = start + length / count * i;
            all.add(new Split(offset, i == count - 1 ? file.length() - offset : length / count, Split.UNKNOWN_ROWS));
        }
        this.splits = List.copyOf(all);
    }

    /// Reads the header with `reader`, unless the file is empty or is not of `format`.
    public static DataFile open(FileFormat format, InputFile file, Function<FileCursor, DataFile> reader) {
        if (file.length() == 0) {
            return Empty.FILE;
        }
        if (!format.accepts(file)) {
            throw file.damaged(Formats.sniff(file)
                    .map(actual -> "its format is " + actual + ", not " + format.name())
                    .orElse("it does not start as files of the format " + format.name() + " do"));
        }
        try {
            return reader.apply(new FileCursor(file, 0));
        } catch (Damage e) {
            throw file.damaged(e.reason()).causedBy(e);
        }
    }

    public static boolean isEmptyOr(FileFormat format, InputFile file) {
        return file.length() == 0 || Formats.sniff(file).equals(Optional.of(format.name()));
    }

    /// Bytes that no file's contents are likely to hold.
    public static byte[] newSync() {
        byte[] sync = new byte[SYNC_BYTES];
        ThreadLocalRandom.current().nextBytes(sync);
        return sync;
    }

    /// @param wanted the request's, without the rows' offsets
    protected abstract Blocks blocks(
            Stretch stretch, List<Field> columns, List<Integer> wanted, Environment environment);

    @Override
    public final List<Split> splits() {
        return splits;
    }

    @Override
    public final SplitReader read(InputFile file, int split, ReadRequest request) {
        return read(file, splits.get(split), request);
    }

    /// Reads any part of the file from the start of the first split on.
    public final SplitReader read(InputFile file, Split split, ReadRequest request) {
        List<Integer> stored = Lists.filter(
                request.wanted(), field -> field < request.columns().size());
        try {
            Stretch stretch = new Stretch(
                    file, split, marker, split.offset() == splits.getFirst().offset());
            return new BlockReader(file, blocks(stretch, request.columns(), stored, request.environment()), request);
        } catch (Damage e) {
            throw file.damaged(e.reason()).causedBy(e);
        }
    }

    @Override
    public String locate(InputFile file, long position) {
        return "the block at byte " + position;
    }

    @Override
    public long retainedBytes() {
        return 256 + 40L * splits.size();
    }

    private enum Empty implements DataFile {
        FILE;

        @Override
        public List<Split> splits() {
            return List.of();
        }

        @Override
        public SplitReader read(InputFile file, int split, ReadRequest request) {
            throw new IndexOutOfBoundsException(split);
        }

        @Override
        public long retainedBytes() {
            return 0;
        }
    }
}
