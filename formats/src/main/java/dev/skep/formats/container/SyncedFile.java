package dev.skep.formats.container;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.formats.Damage;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/// A file that can be entered at any sync marker. The blocks after a marker belong to the split in which it starts.
public abstract class SyncedFile implements DataFile {
    /// The random bytes of a marker.
    public static final int SYNC_BYTES = 16;

    private final byte[] marker;
    private final List<Split> splits;

    /// @param start where the first block is, or a marker before it
    protected SyncedFile(InputFile file, long start, byte[] marker) {
        this.marker = marker.clone();
        this.splits = Split.evenly(start, file.length(), Split.usualLength(file.length() - start));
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
            throw file.damaged(e);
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
}
