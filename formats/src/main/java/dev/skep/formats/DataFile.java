package dev.skep.formats;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.formats.skipping.BloomFilter;
import java.util.List;

/// An opened file: its footer, or as much as its format has of one. Immutable, and holds no handle, so it can be
/// cached for as long as the file stays the same.
public interface DataFile {
    /// The parts that can be read independently, in file order.
    List<Split> splits();

    /// What the footer knows about one of the table's columns, as it will be read.
    ///
    /// @param field an index into the request's columns, wanted or not
    default ColumnStatistics statistics(int split, int field, ReadRequest request) {
        return ColumnStatistics.UNKNOWN;
    }

    /// The Bloom filter of one of the table's columns, for one thread and for as long as `file` is open.
    default BloomFilter bloomFilter(InputFile file, int split, int field, ReadRequest request) {
        return BloomFilter.NONE;
    }

    /// The columns that the file itself declares; none if its format has no schema.
    default List<Field> columns(InputFile file, Environment environment) {
        return List.of();
    }

    SplitReader read(InputFile file, int split, ReadRequest request);

    /// An [Unparsed#position] in words, such as `line 12`. This may read the file up to there.
    default String locate(InputFile file, long position) {
        return "row " + (position + 1);
    }

    /// An estimate of the heap that this object keeps alive.
    long retainedBytes();
}
