package dev.skep.session.acid;

import dev.skep.core.Lists;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.session.dml.Writes;
import dev.skep.session.run.Execution;
import dev.skep.tables.acid.BucketCodes;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.PartitionFilter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/// The visible rows of transactional folders as plain files, which mean the same in any table. An export holds those.
public final class PlainCopy {
    private PlainCopy() {}

    /// Passes `user` folders like those of `source`, but without events. Any copies last only for the call.
    public static void use(Execution execution, FileSet source, Consumer<List<FileSet.Folder>> user) {
        boolean hasEvents = Acidity.of(source.table()) == Acidity.FULL
                || Lists.any(
                        source.folders(),
                        folder -> folder.acid() != null
                                && Lists.any(folder.files(), file -> BucketCodes.isFileName(file.name())));
        if (!hasEvents) {
            user.accept(source.folders());
            return;
        }
        Table copy = execution.catalog().createTable(temporaryLike(execution, source.table()));
        try {
            execution.commit(commit -> Writes.stage(
                    execution,
                    commit,
                    () -> Lists.map(
                            source.folders(),
                            folder -> new Writes.Write(
                                    new EventPlans(execution)
                                            .rows(new FileSet(source.table(), List.of(folder), source.listedAt())),
                                    commit.insertInto(
                                            copy, PartitionNames.byKey(copy, folder.partitionValues()), false),
                                    false))));
            user.accept(execution
                    .warehouse()
                    .list(copy, PartitionFilter.ALL, execution.context())
                    .folders());
        } finally {
            execution.commit(commit -> {
                commit.dropTable(copy, true);
                commit.removeFolderIfEmpty(execution.session().scratchFolder());
            });
        }
    }

    private static Table temporaryLike(Execution execution, Table table) {
        String name = "export_" + Long.toHexString(new SplittableRandom().nextLong());
        return Table.of(
                        table.database(),
                        name,
                        table.owner(),
                        table.storage()
                                .withLocation(execution
                                        .session()
                                        .claimScratchFolder()
                                        .child(name)
                                        .toString()))
                .withPartitionKeys(table.partitionKeys())
                .withTemporary(true)
                .withParameters(
                        Parameters.without(table.parameters(), List.of(Parameters.TRANSACTIONAL, Parameters.EXTERNAL)));
    }
}
