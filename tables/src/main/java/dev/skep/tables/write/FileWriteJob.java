package dev.skep.tables.write;

import dev.skep.core.StatementContext;
import dev.skep.tables.fs.FileSystem;

/// Stages a target's rows in files.
public record FileWriteJob(FileSystem files, FileTarget target, StatementContext context) implements WriteJob {
    /// One writer gives each bucket and each dynamic partition one file, in the order of the input.
    @Override
    public boolean parallel() {
        return !target.hasDynamicPartitions() && !target.bucketing().isBucketed();
    }

    @Override
    public RowWriter open(int task) {
        return new RoutingWriter(target, new OutputFiles(files, target, task, context), context);
    }
}
