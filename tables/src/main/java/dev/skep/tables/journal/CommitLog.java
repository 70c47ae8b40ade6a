package dev.skep.tables.journal;

import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.SkepSettings;
import dev.skep.metastore.Catalog;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Makes changes to files and metastore atomic, across threads, processes and crashes.
///
/// A writer locks its tables' slots, makes their numbers odd, journals and takes its steps, and then changes the
/// metastore in one transaction that also marks the commit. That transaction is the point of no return: whoever
/// next takes one of the locks and finds a journal undoes it if the mark is missing, and tidies up if it is there.
/// A reader takes no lock unless the numbers show that a commit came between.
public final class CommitLog implements AutoCloseable {
    private static final long RECOVERY_LOCK = LockFile.SLOTS;

    /// The slots of the tables that the present [#read] has looked at.
    private static final ScopedValue<long[]> TOUCHED = ScopedValue.newInstance();

    private final FileSystem files;
    private final Catalog catalog;
    private final Path folder;
    private final LockFile locks;
    private final Trash trash;
    private final StagingFolders staging;

    /// @param catalog holds the marks of commits
    public CommitLog(Path home, FileSystem files, Catalog catalog) {
        this(files, catalog, home.resolve("commits"), openLocks(home.resolve("commits"), files));
        // Numbers are not synced, so after a power cut only its journal tells of an interrupted commit.
        forEachOrphan(journal ->
                locks.setNumber(journal.slots(), numbersOf(journal.slots()).getLast() | 1));
    }

    private CommitLog(FileSystem files, Catalog catalog, Path folder, LockFile locks) {
        this.files = files;
        this.catalog = catalog;
        this.folder = folder;
        this.locks = locks;
        this.trash = new Trash(folder.resolveSibling("trash"), folder, files);
        this.staging = new StagingFolders(folder, files, locks);
    }

    private static LockFile openLocks(Path folder, FileSystem files) {
        files.makeFolders(Location.of(folder));
        return LockFile.open(folder);
    }

    /// This log, reaching files through `other`. Close only the original.
    public CommitLog through(FileSystem other) {
        return new CommitLog(other, catalog, folder, locks);
    }

    /// Visits the journals whose writers have died, holding their locks. It waits for nobody.
    private void forEachOrphan(Consumer<Journal> action) {
        for (Journal journal : Trash.journalsIn(folder)) {
            try (Held held = new Held()) {
                for (long rest = journal.slots(); rest != 0; rest &= rest - 1) {
                    if (locks.tryLock(Long.numberOfTrailingZeros(rest)) instanceof FileLock lock) {
                        held.taken.add(lock);
                    }
                }
                if (held.taken.size() == Long.bitCount(journal.slots())) {
                    action.accept(journal);
                }
            }
        }
    }

    public Trash trash() {
        return trash;
    }

    public StagingFolders staging() {
        return staging;
    }

    /// Runs `work`, again if need be, until no commit has come between it and the tables that it [#touch]es.
    public <T> T read(StatementContext context, Supplier<T> work) {
        if (TOUCHED.isBound()) {
            return work.get();
        }
        long[] touched = {0};
        while (true) {
            // The first try locks nothing. Later ones hold off the writers that spoiled it.
            try (Held _ = lock(touched[0], context)) {
                long[] before = locks.numbers();
                try {
                    T result = ScopedValue.where(TOUCHED, touched).call(work::get);
                    if (isUnchanged(before, touched[0])) {
                        return result;
                    }
                } catch (SkepException e) {
                    if (isUnchanged(before, touched[0])) {
                        throw e;
                    }
                }
            }
        }
    }

    /// Within [#read], says that the result depends on the table whose folder this is.
    public void touch(Location table) {
        TOUCHED.get()[0] |= LockFile.slotOf(table);
    }

    private boolean isUnchanged(long[] before, long slots) {
        long[] after = slots == 0 ? before : locks.numbers();
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            if (before[slot] != after[slot] || (before[slot] & 1) == 1) {
                return false;
            }
        }
        return true;
    }

    /// Commits the changes that `work` makes to the files of `tables`, together with those it asks of the metastore.
    ///
    /// @return the files and folders that are no longer where readers knew them
    public Set<Location> write(Collection<Location> tables, StatementContext context, Consumer<Transaction> work) {
        long slots = tables.isEmpty() ? 1 : 0;
        for (Location table : tables) {
            slots |= LockFile.slotOf(table);
        }
        try (Held _ = lock(slots, context)) {
            NavigableSet<Long> earlier = numbersOf(slots);
            Journal journal = Journal.next(slots, earlier.getLast());
            locks.setNumber(slots, journal.id() | 1);
            Transaction transaction = new Transaction(files, journal, folder);
            try {
                work.accept(transaction);
                context.checkCancelled();
                transaction.commit(catalog, earlier);
            } catch (RuntimeException failure) {
                try {
                    recover(slots);
                } catch (RuntimeException e) {
                    failure.addSuppressed(e);
                }
                throw failure;
            }
            try {
                settle(journal, true);
                locks.setNumber(slots, journal.id());
            } catch (SkepException e) {
                context.tell("The change is committed, but not tidied up. " + e.getMessage());
            }
            return transaction.vacated();
        }
    }

    /// Clears up after writers that have died, and deletes trash that has expired.
    public void tidy(StatementContext context) {
        try {
            forEachOrphan(journal -> recover(journal.slots()));
            staging.removeAbandoned();
            trash.expire(Duration.ofDays(Math.clamp(context.settings().get(SkepSettings.TRASH_DAYS), 0, 1_000_000)));
        } catch (SkepException e) {
            context.tell("Old staged files or trash could not be deleted. " + e.getMessage());
        }
    }

    private NavigableSet<Long> numbersOf(long slots) {
        long[] numbers = locks.numbers();
        NavigableSet<Long> found = new TreeSet<>();
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            found.add(numbers[Long.numberOfTrailingZeros(rest)]);
        }
        return found;
    }

    /// Takes the locks in ascending order, so that no two holders wait for each other.
    private Held lock(long slots, StatementContext context) {
        Held held = new Held();
        try {
            for (long rest = slots; rest != 0; rest &= rest - 1) {
                held.taken.add(locks.lock(Long.numberOfTrailingZeros(rest), context::checkCancelled));
            }
            if (slots != 0) {
                recover(slots);
            }
            return held;
        } catch (RuntimeException e) {
            held.close();
            throw e;
        }
    }

    /// Settles what earlier holders of these locks left behind.
    private void recover(long slots) {
        for (Journal journal : Trash.journalsIn(folder)) {
            if ((journal.slots() & slots) != 0) {
                // Holders of the journal's other slots find it too, and wait here.
                FileLock lock = locks.lock(RECOVERY_LOCK, () -> {});
                try {
                    settle(journal, catalog.hasCommit(Journal.mark(journal.id())));
                } finally {
                    locks.unlock(lock);
                }
            }
        }
        long[] numbers = locks.numbers();
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            long number = numbers[Long.numberOfTrailingZeros(rest)];
            if ((number & 1) == 1) {
                locks.setNumber(Long.lowestOneBit(rest), number - 1);
            }
        }
    }

    private void settle(Journal journal, boolean committed) {
        List<Step> steps = journal.read(folder);
        if (committed) {
            trash.accept(journal, steps);
            return;
        }
        boolean inWaves = Waves.areNeeded(steps);
        for (Journal.Group group : journal.groups(folder).reversed()) {
            group.steps().reversed().forEach(step -> step.undo(files));
            if (inWaves) {
                Transaction.sync(files, group.steps());
                journal.dropFrom(folder, group);
            }
        }
        Transaction.sync(files, steps);
        files.delete(Location.of(folder).child(journal.fileName()));
    }

    @Override
    public void close() {
        locks.close();
    }

    private final class Held implements AutoCloseable {
        private final List<FileLock> taken = new ArrayList<>();

        @Override
        public void close() {
            taken.forEach(locks::unlock);
        }
    }
}
