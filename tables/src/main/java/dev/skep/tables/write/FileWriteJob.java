package dev.skep.tables.write;

import dev.skep.core.StatementContext;
import dev.skep.tables.fs.FileSystem;
import java.util.Objects;

/// Stages a target's rows in files.
///
/// @param firstWriter added to the number of each writer, where several processes write
/// @param attempt ends the names of the files, so that attempts at the same work never meet
public record FileWriteJob(
        FileSystem files, FileTarget target, int firstWriter, String attempt, StatementContext context)
        implements WriteJob {
    public FileWriteJob asAttempt(int writer, String name) {
        return new FileWriteJob(files, target, writer, name, context);
    }

    /// One writer gives each bucket and each dynamic partition one file, in the order of the input.
    @Override
    public boolean parallel() {
        return !target.takesIds()
                && !target.hasDynamicPartitions()
                && !target.skew().storedAsDirectories()
                && !target.bucketing().isBucketed();
    }

    @Override
    public RowWriter open(int task) {
        OutputFiles output = new OutputFiles(files, target, firstWriter + task, attempt, context);
        return target.takesIds()
                ? new EventWriter(
                        target, Objects.requireNonNull(target.events()).kind(), output)
                : new RoutingWriter(target, output, context);
    }
}
