package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.transaction.TableLock;
import dev.skep.metastore.transaction.TableLock.Mode;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.tables.acid.AcidFolder;
import dev.skep.tables.acid.AcidLayout;
import dev.skep.tables.acid.AcidTables;
import dev.skep.tables.acid.CompactionPolicy;
import dev.skep.tables.acid.OpenTransaction;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Requests;
import dev.skep.tables.journal.Ledger;
import dev.skep.tables.journal.Transaction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What one commit needs for transactional tables: a transaction, locks and write ids. Plain tables need none of it.
final class AcidWrites {
    private final FileSystem files;
    private final Catalog catalog;
    private final Ledger ledger;
    private final AcidTables tables;
    private final StatementContext context;
    private final Map<Location, Commit.Written> written = new LinkedHashMap<>();
    private @Nullable OpenTransaction transaction;

    /// The last id given to a table that nobody else can write: a temporary one, or one that is yet to be created.
    private long lastPrivateId;

    AcidWrites(FileSystem files, Catalog catalog, Ledger ledger, AcidTables tables, StatementContext context) {
        this.files = files;
        this.catalog = catalog;
        this.ledger = ledger;
        this.tables = tables;
        this.context = context;
    }

    private static boolean isShared(Table table) {
        return Acidity.of(table) != Acidity.NONE && table.id() != 0 && !table.temporary();
    }

    private Transactions store(Table table) {
        return catalog.transactions()
                .orElseThrow(
                        () -> new SkepException(
                                ErrorCode.NOT_SUPPORTED,
                                "Changing the transactional table " + table.qualifiedName()
                                        + " is not supported in a Hive metastore",
                                "Skep only reads it there. Change it with Hive, or move to Skep's own metastore with 'skep metastore copy'."));
    }

    /// @param partitions the leading values of those that are wanted; none for the whole table
    void lock(Table table, List<List<String>> partitions, Mode mode) {
        if (isShared(table) && !partitions.isEmpty()) {
            lock(table, Lists.map(partitions, values -> TableLock.of(table, values, mode)));
        }
    }

    void lock(Map<Table, Mode> modes) {
        List<Table> shared = Lists.filter(modes.keySet(), AcidWrites::isShared);
        if (!shared.isEmpty()) {
            lock(
                    shared.getFirst(),
                    Lists.map(
                            shared, table -> TableLock.of(table, List.of(), Objects.requireNonNull(modes.get(table)))));
        }
    }

    private void lock(Table table, List<TableLock> locks) {
        if (transaction == null) {
            transaction = OpenTransaction.begin(store(table), ledger, context, locks);
        } else {
            transaction.lock(locks);
        }
    }

    /// 0 if the commit has needed none.
    long transactionId() {
        return transaction == null ? 0 : transaction.id();
    }

    /// Locks for an insert or a load, and returns its folder; null for a plain table.
    @Nullable
    AcidWrite startAdding(Table table, List<String> leadingValues, boolean overwrite) {
        if (Acidity.of(table) == Acidity.NONE) {
            return null;
        }
        lock(table, List.of(leadingValues), overwrite ? Mode.EXCLUSIVE : Mode.SHARED_WRITE);
        long id = newWriteId(table, leadingValues);
        return AcidWrite.ofNewRows(
                table, overwrite ? AcidFolder.base(id) : AcidFolder.ofWrite(AcidFolder.Kind.DELTA, id, 0));
    }

    /// The table must be locked. Its folders may have been written elsewhere, so the id also passes theirs: those of
    /// all partitions the first time, and later that of a partition which is named in full.
    long newWriteId(Table table, List<String> leadingValues) {
        if (!table.temporary()) {
            Transactions _ = store(table);
        }
        boolean first = !isShared(table) || store(table).lastWriteId(table).isEmpty();
        boolean named = leadingValues.size() == table.partitionKeys().size();
        long found = first || named ? highestInFolders(table, first ? List.of() : leadingValues) : 0;
        if (!isShared(table)) {
            lastPrivateId = Math.max(lastPrivateId, found) + 1;
            return lastPrivateId;
        }
        return store(table).allocateWriteId(transactionId(), table, found);
    }

    private long highestInFolders(Table table, List<String> leadingValues) {
        List<Storage> places = !table.isPartitioned() || table.id() == 0
                ? List.of(table.storage())
                : Lists.map(catalog.partitionsStartingWith(table, leadingValues), Partition::storage);
        List<Location> folders = Lists.map(places, place -> Location.parse(place.location()));
        return Requests.mapAt(folders, folder -> folder, folder -> AcidFolder.highestWriteId(files.list(folder)))
                .stream()
                .reduce(0L, Math::max);
    }

    /// Makes folders with ids up to `highest` count as committed, before they come back from the trash.
    void passWriteId(Table table, long highest) {
        if (isShared(table) && newWriteId(table, List.of()) <= highest) {
            long _ = store(table).allocateWriteId(transactionId(), table, highest);
        }
    }

    /// The highest write id up to which no more folders can come to a table that is locked for compaction.
    long settledWriteId(Table table, List<String> values, Location folder) {
        if (!isShared(table)) {
            return Long.MAX_VALUE;
        }
        OpenTransaction.clearDead(store(table), ledger);
        if (store(table).lastWriteId(table).orElse(-1L) < AcidFolder.highestWriteId(files.list(folder))) {
            long _ = newWriteId(table, values);
        }
        return catalog.validWriteIds(table).settled();
    }

    AcidLayout layout(Table table, Location folder) {
        return tables.listings().layout(files, folder, tables.snapshot(catalog, table));
    }

    /// Whether what compactions have replaced so far is of no use to any query of Skep's on this machine, nor to a
    /// client of its metastore port.
    boolean isUnread(Table table) {
        return !isShared(table)
                || (tables.readers().haveMovedOn(table)
                        && catalog.clientLocks()
                                .filter(locks -> locks.isLocked(table))
                                .isEmpty());
    }

    /// Queries on other machines cannot be seen, but they follow their files into the trash.
    boolean seesAllReaders() {
        return ledger.origin() == null;
    }

    /// Refuses to add files to a folder in which they would be hidden, or would be taken for other rows.
    ///
    /// @param write null for plain files
    void checkAdding(Table table, Location folder, List<FileStatus> entries, @Nullable AcidWrite write) {
        if (write == null) {
            if (Lists.any(entries, entry -> AcidFolder.isEvident(files, entry))) {
                throw new SkepException(
                        ErrorCode.INVALID_STATEMENT,
                        folder + " holds the folders of a transactional table, and " + table.qualifiedName()
                                + " is not one",
                        "Nothing was changed. It can be read as it is. To write it, create a managed table there with 'transactional'='true'.");
            }
            return;
        }
        if (write.compacts() || !isShared(table)) {
            return;
        }
        long id = write.folder().last();
        long highest = AcidFolder.highestWriteId(entries);
        boolean hidden = Lists.any(
                entries,
                entry -> AcidFolder.of(entry) instanceof AcidFolder other
                        && other.first() <= id
                        && id <= other.last()
                        && (other.first() < other.last() || other.equals(write.folder())));
        if (hidden || (highest > id && highest > store(table).lastWriteId(table).orElse(0L))) {
            long _ = store(table).allocateWriteId(transactionId(), table, highestInFolders(table, List.of()));
            throw new SkepException(
                    ErrorCode.STALE_WRITE_ID,
                    folder + " holds writes that were not made through " + table.qualifiedName(),
                    "Nothing was changed. They have now been taken into account: run the statement again.");
        }
    }

    void noteWritten(Table table, List<String> values, Location folder) {
        if (isShared(table)) {
            written.put(folder, new Commit.Written(table, values, context.settings()));
        }
    }

    /// Those of the written tables and partitions in which there is something to compact or to clean.
    List<Commit.Written> untidy() {
        try {
            List<Optional<Commit.Written>> found = Requests.mapAt(
                    List.copyOf(written.entrySet()),
                    Map.Entry::getKey,
                    entry -> Optional.of(entry.getValue()).filter(place -> {
                        AcidLayout layout = layout(place.table(), entry.getKey());
                        return !layout.obsolete().isEmpty()
                                || CompactionPolicy.due(place.table(), layout, place.settings())
                                        .isPresent();
                    }));
            return Lists.map(Lists.filter(found, Optional::isPresent), Optional::orElseThrow);
        } catch (SkepException _) {
            // The statement has committed, and must not fail for this. The next write looks again.
            return List.of();
        }
    }

    void addTo(Transaction commit) {
        if (transaction != null) {
            commit.inCatalog(transaction::commit);
        }
    }

    void confirm() {
        if (transaction != null) {
            transaction.confirm();
        }
    }

    void close() {
        if (transaction != null) {
            transaction.close();
        }
    }
}
