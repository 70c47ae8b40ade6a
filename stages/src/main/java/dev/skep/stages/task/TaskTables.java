package dev.skep.stages.task;

import dev.skep.core.Host;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.skipping.Wanted;
import dev.skep.plan.WriteTarget;
import dev.skep.tables.TableAccess;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.scan.ScanJob;
import dev.skep.tables.scan.Scanner;
import dev.skep.tables.write.FileTarget;
import dev.skep.tables.write.FileWriteJob;
import dev.skep.tables.write.WriteJob;
import java.util.List;
import java.util.Map;

/// Tables as an executor has them: files and a cache, but no metastore.
///
/// @param moves as in [Code]
public record TaskTables(FileSystem files, ColumnCache cache, Map<Location, List<Location>> moves)
        implements TableAccess {
    @Override
    public ScanJob scan(
            FileSet fileSet,
            List<Integer> fields,
            Map<Integer, LongRange> rangesByField,
            Wanted wanted,
            StatementContext context) {
        return new Scanner(files, cache, this::open).scan(fileSet, fields, rangesByField, wanted, context);
    }

    private OpenFile open(FileStatus file, long listedAt) {
        OpenFile opened = null;
        for (Location place : moves.getOrDefault(file.location(), List.of(file.location()))) {
            opened = opened == null ? files.open(place, file) : opened;
        }
        if (opened == null) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    file.location() + " was deleted or replaced while the query was running, or " + Host.name()
                            + " cannot see it",
                    "Run the query again.");
        }
        return opened;
    }

    @Override
    public WriteJob write(WriteTarget target, StatementContext context) {
        return new FileWriteJob(files, (FileTarget) target, 0, "", context);
    }
}
