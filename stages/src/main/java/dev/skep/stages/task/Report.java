package dev.skep.stages.task;

import dev.skep.stages.exchange.Written;
import dev.skep.tables.scan.UnparsedNote;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/// What an attempt at a task tells the driver.
///
/// @param rows with `nanos`, the work of each of [Code#nodes]; -1 for one that had none of its own
/// @param unparsed by the id of an [Input]
/// @param nextKey above all that `surrogate_key` has counted
@SuppressWarnings("ArrayRecordComponent")
public record Report(
        Written written,
        long[] rows,
        long[] nanos,
        long readBytes,
        long cpuNanos,
        List<String> messages,
        Map<Integer, UnparsedNote> unparsed,
        long nextKey)
        implements Serializable {}
