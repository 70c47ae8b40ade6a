package dev.skep.stages.exchange;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What one task wrote.
///
/// @param sizes for each partition, the bytes that its rows take in memory; 0 only if it has none
/// @param checksums for each partition
/// @param blockBytes the length of all blocks
/// @param blocks all of them, if they are small enough to travel with the report
/// @param sample a block of sort keys, if one was asked for
@SuppressWarnings("ArrayRecordComponent")
public record Written(
        long rows,
        long[] sizes,
        long[] checksums,
        long blockBytes,
        @Nullable List<byte[]> blocks,
        byte @Nullable [] sample)
        implements Serializable {}
