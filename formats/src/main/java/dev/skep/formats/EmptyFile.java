package dev.skep.formats;

import java.util.List;

/// A file of no bytes, which Hive leaves for a bucket without rows.
public enum EmptyFile implements DataFile {
    INSTANCE;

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
