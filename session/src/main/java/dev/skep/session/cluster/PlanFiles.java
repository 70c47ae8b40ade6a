package dev.skep.session.cluster;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.session.metadata.BuiltInCatalog;
import dev.skep.tables.fs.HarLocation;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.write.FileTarget;
import java.util.ArrayList;
import java.util.List;

/// The files that an optimized plan reads and writes.
final class PlanFiles {
    private final List<FileSet> read = new ArrayList<>();
    private final List<FileTarget> written = new ArrayList<>();

    PlanFiles(Plan plan) {
        Plans.forEachNode(plan, node -> {
            if (node instanceof Plan.Scan scan && scan.source() instanceof FileSet files) {
                read.add(files);
            } else if (node instanceof Plan.Write write && write.target() instanceof FileTarget target) {
                written.add(target);
            }
        });
    }

    boolean readsBuiltInView() {
        return Lists.any(read, files -> BuiltInCatalog.isSnapshot(files.table()));
    }

    long inputBytes() {
        return read.stream().mapToLong(FileSet::bytes).sum();
    }

    /// Refuses what lies on this machine alone.
    void requireRemote() {
        for (FileSet files : read) {
            for (FileSet.Folder folder : files.folders()) {
                if (!folder.files().isEmpty()) {
                    requireRemote(
                            "read " + files.table().qualifiedName(),
                            folder.files().getFirst().location());
                }
            }
        }
        for (FileTarget target : written) {
            requireRemote("write " + target.describe(), target.staging());
        }
    }

    private static void requireRemote(String action, Location location) {
        Location outer =
                HarLocation.isInArchive(location) ? HarLocation.of(location).archive() : location;
        if (!outer.isRemote()) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "Spark's executors cannot " + action + ": it is on " + outer.scheme()
                            + ":, a file system that only this machine can reach",
                    "Put it on HDFS, S3 or Azure, or SET hive.execution.engine=tez for this statement. If every executor"
                            + " has the same folders at the same paths, SET skep.spark.shared.disk=true.");
        }
    }
}
