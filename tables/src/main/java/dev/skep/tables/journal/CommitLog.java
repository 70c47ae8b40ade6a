package dev.skep.tables.journal;

import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.FrozenFiles;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.Ledger.Shelf;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Makes changes to files and metastore atomic, across threads, processes, hosts and crashes.
///
/// A writer locks its tables' slots, makes their numbers odd, journals and takes its steps, and then changes the
/// metastore in one transaction that also marks the commit. That transaction is the point of no return: whoever
/// next takes one of the locks and finds a journal undoes it if the mark is missing, and tidies up if it is there.
/// A reader that meets a commit reads the state before it through its journal, or once it is marked the state after.
public final class CommitLog implements AutoCloseable {
    private static final ScopedValue<Look> LOOK = ScopedValue.newInstance();

    /// How much longer a reader tries for the locks each time that commits have spoiled its work.
    private static final long PATIENCE_MILLIS = 25;

    private final FileSystem files;
    private final Catalog catalog;
    private final Ledger ledger;
    private final Ledger homeLedger;
    private final Trash trash;
    private final Recovery recovery;
    private final StagingFolders staging;
    private final StagingFolders scratch;

    /// The files as they were before a commit that has not taken effect yet.
    ///
    /// @param time when it began, in milliseconds since 1970
    public record Past(FileTree files, long time) {}

    /// What the present [#read] has looked at.
    private static final class Look {
        final Set<Location> tables = new HashSet<>();
        UnderWay underWay = UnderWay.NONE;
        boolean mustWait;
    }

    /// @param catalog holds the marks of commits, and the ledger too if it is in a shared database
    public static CommitLog open(Path home, FileSystem files, Catalog catalog) {
        Ledger homeLedger = new FileLedger(home, files);
        Ledger ledger = catalog.commitRecords().<Ledger>map(SharedLedger::new).orElse(homeLedger);
        CommitLog log = new CommitLog(files, catalog, ledger, homeLedger);
        if (log.ledger == homeLedger) {
            // A file's numbers are not synced, so after a power cut only its journal tells of an interrupted commit.
            log.forEachOrphan(held -> homeLedger.setNumber(
                    held.slots(), log.numbersOf(held.slots()).getLast() | 1));
        }
        return log;
    }

    /// A log whose commits change the catalog alone, and know of no files.
    public static CommitLog withoutFiles(Catalog catalog) {
        Ledger ledger = new MemoryLedger();
        return new CommitLog(FrozenFiles.EMPTY, catalog, ledger, ledger);
    }

    private CommitLog(FileSystem files, Catalog catalog, Ledger ledger, Ledger homeLedger) {
        this.files = files;
        this.catalog = catalog;
        this.ledger = ledger;
        this.homeLedger = homeLedger;
        this.trash = new Trash(ledger, files);
        this.recovery = new Recovery(ledger, files, catalog, trash);
        this.staging = new StagingFolders(ledger, files, trash);
        this.scratch = ledger == homeLedger ? staging : new StagingFolders(homeLedger, files, trash);
    }

    /// This log, reaching files through `other`. Close only the original.
    public CommitLog through(FileSystem other) {
        return new CommitLog(other, catalog, ledger, homeLedger);
    }

    public Ledger ledger() {
        return ledger;
    }

    public Trash trash() {
        return trash;
    }

    public StagingFolders staging() {
        return staging;
    }

    /// Has `folder` deleted once the lock that this returns is closed, or its process has died. The lock is always
    /// one of `SKEP_HOME`, so that a lost connection does not cost a session its temporary tables.
    public Ledger.Lock claimScratch(Location folder) {
        return scratch.claim(folder);
    }

    /// Runs `work`, again if need be, until no commit has come between it and the tables that it looks at. It says
    /// which through [#pastOf] or [#touch].
    public <T> T read(StatementContext context, Supplier<T> work) {
        if (LOOK.isBound()) {
            return work.get();
        }
        Look look = new Look();
        for (int attempt = 0; ; attempt++) {
            context.checkCancelled();
            long[] before = attempt == 0 ? ledger.recentNumbers() : ledger.numbers();
            try (HeldSlots held = lockForReading(look, attempt, before, context)) {
                long locked = held == null ? 0 : held.slots();
                if (held != null) {
                    recovery.recover(held).forEach(commit -> commit.checkClearOf(look.tables));
                }
                before = attempt == 0 ? before : ledger.numbers();
                long busy = oddSlots(before) & slotsOf(look.tables) & ~locked;
                look.underWay = busy == 0 ? UnderWay.NONE : UnderWay.in(busy, before, ledger, catalog);
                try {
                    T result = ScopedValue.where(LOOK, look).call(() -> catalog.asOfNow(work));
                    if (isUnspoiled(look, before, locked)) {
                        return result;
                    }
                } catch (FilesBefore.Lost _) {
                    look.mustWait |= isUnspoiled(look, before, locked);
                } catch (SkepException e) {
                    if (isUnspoiled(look, before, locked)) {
                        throw e;
                    }
                }
            }
        }
    }

    /// The locks are wanted for settling a dead writer's commit, and for a turn among writers that keep spoiling the
    /// work. A writer that stands still spoils nothing, and so is not waited for.
    private @Nullable HeldSlots lockForReading(Look look, int attempt, long[] numbers, StatementContext context) {
        long slots = slotsOf(look.tables);
        if (attempt < 2 && (oddSlots(numbers) & slots) == 0) {
            return null;
        }
        return look.mustWait
                ? HeldSlots.take(ledger, slots, context::checkCancelled)
                : HeldSlots.tryTake(ledger, slots, PATIENCE_MILLIS * Math.max(0, attempt - 1));
    }

    /// Within [#read], says that the result depends on the table whose folder this is.
    ///
    /// @return how to see its files if a commit is changing them; null if they are to be taken as they are
    public @Nullable Past pastOf(Location table) {
        Look look = LOOK.get();
        look.tables.add(table);
        // Hive's metastore shows a commit's changes one by one, and moves folders without a journal.
        look.mustWait |= catalog.belongsToHive();
        return look.underWay.pastOf(Ledger.slotOf(table), files);
    }

    /// As [#pastOf], for work that looks at the files as they are, and so must wait for a commit that is under way.
    public void touch(Location table) {
        LOOK.get().tables.add(table);
        LOOK.get().mustWait = true;
    }

    private boolean isUnspoiled(Look look, long[] before, long locked) {
        long slots = slotsOf(look.tables);
        long unexplained = oddSlots(before) & ~locked & ~(look.mustWait ? 0 : look.underWay.slots());
        return slots == 0
                || (look.underWay.stillHolds(before, ledger, catalog)
                        && ((changedSlots(before) | unexplained) & slots) == 0);
    }

    private long changedSlots(long[] before) {
        long[] after = ledger.numbers();
        long changed = 0;
        for (int slot = 0; slot < Ledger.SLOTS; slot++) {
            changed |= before[slot] == after[slot] ? 0 : 1L << slot;
        }
        return changed;
    }

    private static long oddSlots(long[] numbers) {
        long odd = 0;
        for (int slot = 0; slot < Ledger.SLOTS; slot++) {
            odd |= (numbers[slot] & 1) << slot;
        }
        return odd;
    }

    /// Runs `slowly` while commits go on, and then `quickly` while there is none.
    ///
    /// @param quickly is told by its argument whether a commit came to a table's folder since `slowly` began
    public <T> T pause(StatementContext context, Runnable slowly, Function<Predicate<Location>, T> quickly) {
        long[] before = ledger.numbers();
        slowly.run();
        try (HeldSlots held = HeldSlots.take(ledger, -1L, context::checkCancelled)) {
            recovery.recover(held).forEach(commit -> commit.checkClearOf(List.of(Location.parse("file:/"))));
            long changed = changedSlots(before) | oddSlots(before);
            T result = quickly.apply(table -> (Ledger.slotOf(table) & changed) != 0);
            held.confirm();
            return result;
        }
    }

    /// Commits the changes that `work` makes to the files of `tables`, together with those it asks of the metastore.
    ///
    /// @return the files and folders that are no longer where readers knew them
    public Set<Location> write(Collection<Location> tables, StatementContext context, Consumer<Transaction> work) {
        long slots = tables.isEmpty() ? 1 : slotsOf(tables);
        try (HeldSlots held = HeldSlots.take(ledger, slots, context::checkCancelled)) {
            List<Unsettled> unsettled = recovery.recover(held);
            unsettled.forEach(commit -> commit.checkClearOf(tables));
            NavigableSet<Long> numbers = numbersOf(slots);
            Journal journal = Journal.next(slots, numbers.getLast());
            ledger.setNumber(slots, journal.id() | 1);
            Transaction transaction = new Transaction(files, ledger, journal, held, context);
            try {
                // A read within the commit has the locks already, and must not wait for the numbers to be even.
                ScopedValue.where(LOOK, new Look()).run(() -> work.accept(transaction));
                transaction.commit(catalog, numbers);
            } catch (RuntimeException failure) {
                if (!settleFailed(journal, held, transaction, failure)) {
                    throw failure;
                }
            } finally {
                Writers.stop(journal);
            }
            try {
                trash.accept(journal, transaction.steps());
                held.check();
                ledger.setNumber(slots & ~Recovery.slotsOf(unsettled), journal.id());
            } catch (SkepException e) {
                context.tell("The change is committed, but not tidied up. " + e.getMessage());
            }
            return transaction.vacated();
        }
    }

    /// Undoes a commit that threw. True if it took effect after all, as when only the metastore's answer was lost.
    private boolean settleFailed(Journal journal, HeldSlots held, Transaction transaction, RuntimeException failure) {
        try {
            if (transaction.reachedCatalog() && recovery.tookEffect(journal)) {
                return true;
            }
            held.confirm();
            try (Ledger.Lock _ = ledger.lock(Ledger.RECOVERY_KEY, () -> {})) {
                recovery.undo(journal, List.of(), held);
            }
            recovery.recover(held);
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
        return false;
    }

    /// Undoes what dead writers have left half done, for a statement that looks at folders before it takes any lock.
    public void undoInterrupted() {
        try {
            forEachOrphan(recovery::recover);
        } catch (SkepException _) {
            // It stops only the statements that use those tables, and they say why.
        }
    }

    /// Clears up after writers that have died, and deletes trash that has expired.
    public void tidy(StatementContext context) {
        tidy(context, false);
    }

    /// As [#tidy], which looks at the trash only from time to time.
    public void tidyThoroughly(StatementContext context) {
        tidy(context, true);
    }

    private void tidy(StatementContext context, boolean thoroughly) {
        try {
            FileErrors.tryEach(
                    List.<Runnable>of(
                            () -> forEachOrphan(recovery::recover),
                            () -> new LinkedHashSet<>(List.of(staging, scratch))
                                    .forEach(StagingFolders::removeAbandoned),
                            () -> trash.expire(context.settings(), thoroughly)),
                    Runnable::run);
        } catch (SkepException e) {
            context.tell("Old staged files or trash could not be deleted. " + e.getMessage());
        }
    }

    /// Holds the locks of each journal whose writer has died. It waits for nobody.
    private void forEachOrphan(Consumer<HeldSlots> action) {
        for (Journal journal : Journal.among(ledger.names(Shelf.RUNNING))) {
            try (HeldSlots held = HeldSlots.tryTake(ledger, journal.slots(), 0)) {
                if (held != null) {
                    action.accept(held);
                }
            }
        }
    }

    private static long slotsOf(Collection<Location> tables) {
        long slots = 0;
        for (Location table : tables) {
            slots |= Ledger.slotOf(table);
        }
        return slots;
    }

    private NavigableSet<Long> numbersOf(long slots) {
        long[] numbers = ledger.numbers();
        NavigableSet<Long> found = new TreeSet<>();
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            found.add(numbers[Long.numberOfTrailingZeros(rest)]);
        }
        return found;
    }

    @Override
    public void close() {
        homeLedger.close();
    }
}
