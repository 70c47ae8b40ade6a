package dev.skep.formats.skipping;

import dev.skep.formats.ColumnStatistics;

/// What is known of one split without decoding it. Fields are numbered as the table's columns are.
public interface Evidence {
    long rows();

    ColumnStatistics statistics(int field);

    /// This may read from the file.
    BloomFilter bloomFilter(int field);
}
