package dev.skep.tables.acid;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Table;
import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/// What all sessions of a process share about transactional tables.
public record AcidTables(AcidListings listings, Readers readers) {
    /// @param home `SKEP_HOME`
    public AcidTables(Path home) {
        this(new AcidListings(), new Readers(home));
    }

    /// The writes that a listing of `table` may show. Skep's own come into view only with their commits.
    public ValidWriteIds snapshot(Catalog catalog, Table table) {
        if (Acidity.of(table) == Acidity.NONE || table.temporary()) {
            return ValidWriteIds.ALL;
        }
        if (catalog.transactions().isEmpty()) {
            return catalog.validWriteIds(table);
        }
        return ValidWriteIds.isInherited(table)
                ? ValidWriteIds.inheritedBy(table)
                        .upTo(catalog.validWriteIds(table).highWatermark())
                : ValidWriteIds.ALL;
    }

    /// Lists the folders of a table or some partitions, and keeps Skep's cleaner off them until the statement ends.
    ///
    /// Hive's cleaner does not know of this reader. So if a folder that was too new has come to count meanwhile,
    /// what it replaces may be gone, and all is listed again.
    ///
    /// @param lister lists them, taking the layout of each transactional folder from the function that it is given
    public <T> T list(
            FileTree files,
            Catalog catalog,
            Table table,
            StatementContext context,
            Function<Function<Location, AcidLayout>, T> lister) {
        if (table.flag("acid.fetch.deleted.rows")) {
            throw SkepException.notSupported(null, "Reading deleted rows with 'acid.fetch.deleted.rows'");
        }
        if (Acidity.of(table) != Acidity.NONE
                && !table.temporary()
                && catalog.transactions().isPresent()) {
            readers.pin(table, context);
        }
        ValidWriteIds latest = snapshot(catalog, table);
        while (true) {
            ValidWriteIds valid = latest;
            List<AcidFolder> premature = Collections.synchronizedList(new ArrayList<>());
            T result = lister.apply(folder -> {
                AcidLayout layout = listings.layout(files, folder, valid);
                premature.addAll(layout.premature());
                return layout;
            });
            if (ValidWriteIds.isInherited(table)
                    && Lists.any(premature, folder -> folder.last() > valid.highWatermark())) {
                throw ValidWriteIds.writtenSinceCopy(table);
            }
            ValidWriteIds later = premature.isEmpty() ? valid : catalog.asOfNow(() -> snapshot(catalog, table));
            if (!Lists.any(premature, folder -> !counts(folder, valid) && counts(folder, later))) {
                return result;
            }
            latest = later;
            context.checkCancelled();
        }
    }

    private static boolean counts(AcidFolder folder, ValidWriteIds valid) {
        return folder.compactor() == 0
                ? valid.isValid(folder.last())
                : valid.isCommitted(folder.compactor()) && folder.last() <= valid.settled();
    }
}
