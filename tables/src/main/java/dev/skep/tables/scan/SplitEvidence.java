package dev.skep.tables.scan;

import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.skipping.BloomFilter;
import dev.skep.formats.skipping.Evidence;

/// What a file says of one of its splits.
///
/// @param readsFilters whether to go beyond the footer, to the Bloom filters
record SplitEvidence(ScanFile file, int split, boolean readsFilters) implements Evidence {
    @Override
    public long rows() {
        return file.rows(split);
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return file.statistics(split, field);
    }

    @Override
    public BloomFilter bloomFilter(int field) {
        return readsFilters ? file.bloomFilter(split, field) : BloomFilter.NONE;
    }
}
