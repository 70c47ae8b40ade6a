package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.Transaction;
import dev.skep.tables.trash.EntryCodec;
import dev.skep.tables.trash.TrashEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Moves what one change takes from one table or directory to the trash, and labels it there.
final class Discards {
    private final Workspace workspace;
    private final Transaction transaction;
    private final boolean purge;
    private final List<TrashEntry.Folder> folders = new ArrayList<>();

    /// @param purge whether it is deleted instead, and leaves no entry
    Discards(Workspace workspace, Transaction transaction, boolean purge) {
        this.workspace = workspace;
        this.transaction = transaction;
        this.purge = purge;
    }

    static boolean skipsTrash(Table table) {
        return table.temporary() || table.flag(Parameters.AUTO_PURGE);
    }

    /// @param values of the partition whose folder it is
    void folder(List<String> values, FileStatus folder) {
        Transaction.Removed removed = transaction.removeOne(folder, purge);
        folders.add(new TrashEntry.Folder(
                values, folder.location(), removed.folder().child(folder.name()), removed.bytes(), Map.of()));
    }

    /// @return a map in which to note what takes their place, by name and [Step.Move#identity]
    Map<String, Long> contents(List<String> values, Location folder, List<FileStatus> entries) {
        Transaction.Removed removed = transaction.remove(entries, purge);
        Map<String, Long> written = new LinkedHashMap<>();
        folders.add(new TrashEntry.Folder(
                values,
                folder,
                removed == null ? null : removed.folder(),
                removed == null ? 0 : removed.bytes(),
                written));
        return written;
    }

    /// An overwrite that found nothing to remove leaves no entry, so that `RESTORE TABLE` finds the last that did.
    void label(TrashEntry.Cause cause, @Nullable Table table, List<Partition> partitions) {
        boolean removedAny = cause == TrashEntry.Cause.DROP
                || (cause == TrashEntry.Cause.DROP_PARTITION && !partitions.isEmpty())
                || Lists.any(folders, folder -> folder.place() != null);
        if (removedAny && !purge) {
            String user = workspace.context().environment().user();
            transaction.label(EntryCodec.encode(new TrashEntry(cause, user, table, partitions, folders)));
        }
    }
}
