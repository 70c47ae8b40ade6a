package dev.skep.tables.journal;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.journal.Ledger.Shelf;
import dev.skep.tables.scan.FileFinder;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What commits have removed, with the journals that say where each file came from.
public final class Trash implements FileFinder {
    /// Allows for a clock that is set back while a query runs, or differs between hosts.
    private static final long CLOCK_SLACK_MILLIS = 60_000;
    private static final int OPEN_ATTEMPTS = 5;
    /// A record that exists while a backup runs, so that other processes need not try its lock.
    private static final String BACKUP = "backup";

    private final Ledger ledger;
    private final FileSystem files;
    private final Expiry expiry;
    /// What [#find] last read of the journals. A query that has lost one file has usually lost them all.
    private volatile SoftReference<Whereabouts> lastMoves = new SoftReference<>(new Whereabouts(List.of()));

    /// What a commit said of something that it removed.
    ///
    /// @param index its place among the commit's labels
    /// @param time milliseconds since 1970
    /// @param stranger where it was removed, if that was under another `SKEP_HOME`
    public record Item(
            long commit,
            int index,
            long time,
            Step.Label label,
            @Nullable Origin stranger) {}

    Trash(Ledger ledger, FileSystem files) {
        this.ledger = ledger;
        this.files = files;
        this.expiry = new Expiry(ledger, files, this);
    }

    /// Takes over the journal of a commit that took effect. It is kept if it tells where a known file went.
    void accept(Journal journal, List<Step> steps) {
        Set<Location> purged = new HashSet<>(Step.bins(steps, true));
        if (!purged.isEmpty() && isBackupRunning()) {
            ledger.retire(journal.name());
            // The backup may have ended, and looked for such bins, just before this one was there to be found.
            if (!isBackupRunning()) {
                purged.forEach(files::delete);
            }
            return;
        }
        purged.forEach(files::delete);
        boolean keep = !purged.isEmpty() && isFromElsewhere(steps);
        for (Step step : steps) {
            keep |= switch (step) {
                case Step.Move move -> !move.staged() && !move.to().isWithin(purged);
                case Step.Label _, Step.Reclaim _ -> true;
                default -> false;
            };
            if (step instanceof Step.Weight(long bytes)) {
                expiry.noteAdded(bytes);
            }
        }
        if (keep) {
            ledger.retire(journal.name());
        } else if (!steps.isEmpty()) {
            ledger.delete(Shelf.RUNNING, journal.name());
        }
    }

    boolean isFromElsewhere(List<Step> steps) {
        return Step.originOf(steps) instanceof Origin theirs && !theirs.equals(ledger.origin());
    }

    /// Those that no later commit has taken back, oldest first.
    public List<Item> items() {
        Map<List<Long>, Item> items = new LinkedHashMap<>();
        for (Journal journal : Journal.among(ledger.names(Shelf.TRASH))) {
            List<Step> steps = journal.steps(ledger, Shelf.TRASH);
            Origin stranger = Step.originOf(steps) instanceof Origin theirs
                            && ledger.origin() instanceof Origin ours
                            && !theirs.sharesHomeWith(ours)
                    ? theirs
                    : null;
            int index = 0;
            for (Step step : steps) {
                if (step instanceof Step.Label label) {
                    items.put(
                            List.of(journal.id(), (long) index),
                            new Item(journal.id(), index++, journal.time(), label, stranger));
                } else if (step instanceof Step.Reclaim reclaim) {
                    items.remove(List.of(reclaim.commit(), (long) reclaim.label()));
                }
            }
        }
        return List.copyOf(items.values());
    }

    /// Opens a file that was listed at `listedAt`, wherever commits have moved it since.
    @Override
    public OpenFile follow(FileStatus file, long listedAt) {
        OpenFile opened = find(file, listedAt);
        if (opened == null) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    file.location() + " was deleted or replaced while the query was running",
                    "Run the query again.");
        }
        return opened;
    }

    /// As [#follow], but null if the file is gone.
    public @Nullable OpenFile find(FileStatus file, long listedAt) {
        OpenFile opened = files.open(file.location(), file);
        Whereabouts moves = lastMoves.get();
        // A commit that is being applied or undone can move the file between any two looks.
        for (int attempt = 0; opened == null && attempt <= OPEN_ATTEMPTS; attempt++) {
            if (attempt > 0 || moves == null) {
                moves = movesSince(listedAt);
                lastMoves = new SoftReference<>(moves);
            }
            for (Location place : moves.of(file.location())) {
                opened = opened == null ? files.open(place, file) : opened;
            }
        }
        return opened;
    }

    /// Where commits since `listedAt` may have moved each of `places`, for a reader that has no ledger.
    public Map<Location, List<Location>> moves(Collection<Location> places, long listedAt) {
        Whereabouts moves = movesSince(listedAt);
        Map<Location, List<Location>> moved = new HashMap<>();
        for (Location place : places) {
            if (moves.of(place) instanceof Set<Location> found && found.size() > 1) {
                moved.put(place, List.copyOf(found));
            }
        }
        return moved;
    }

    /// Finds places in the bins of a commit at `time`. A bin in a table's folder moves when that is renamed or dropped.
    /// The function gives null for one that is gone.
    public Function<Location, @Nullable FileStatus> finder(long time) {
        List<Whereabouts> later = new ArrayList<>();
        return recorded -> {
            Location place = ledger.origin() == null ? inThisHome(recorded) : recorded;
            FileStatus found = files.status(place);
            if (found == null) {
                if (later.isEmpty()) {
                    later.add(movesSince(time));
                }
                for (Location moved : later.getFirst().of(place)) {
                    found = found == null ? files.status(moved) : found;
                }
            }
            return found;
        };
    }

    /// Whether the files that `item`'s commit removed have other ids now, as all files do in a copy of `SKEP_HOME`.
    public boolean isCopy(Item item) {
        Function<Location, @Nullable FileStatus> finder = finder(item.time());
        for (Journal journal :
                Lists.filter(Journal.among(ledger.names(Shelf.TRASH)), each -> each.id() == item.commit())) {
            List<Step> steps = journal.steps(ledger, Shelf.TRASH);
            Set<Location> bins = new HashSet<>(Step.bins(steps, false));
            for (Step step : steps) {
                if (step instanceof Step.Move move
                        && move.to().isWithin(bins)
                        && finder.apply(move.to()) instanceof FileStatus kept) {
                    return Step.Move.identity(kept) != move.id();
                }
            }
        }
        return false;
    }

    /// `SKEP_HOME` may have been moved since, or this may be a copy of it, which must leave the original's trash alone.
    private Location inThisHome(Location place) {
        for (Location bin = place; !bin.isRoot() && place.scheme().equals(Location.DISK); bin = bin.parent()) {
            if (bin.parent().name().equals("trash") && bin.name().matches("\\p{XDigit}{16}")) {
                return place.moved(bin.parent(), files.workFolder(place).child("trash"));
            }
        }
        return place;
    }

    private Whereabouts movesSince(long time) {
        // Journals move from the first shelf to the second, so in this order none is missed.
        Map<Long, List<Step>> commits = new TreeMap<>();
        for (Shelf shelf : List.of(Shelf.RUNNING, Shelf.TRASH)) {
            for (Journal journal : Journal.among(ledger.names(shelf))) {
                if (journal.time() >= time - CLOCK_SLACK_MILLIS) {
                    commits.put(journal.id(), journal.steps(ledger, shelf));
                }
            }
        }
        List<Step> steps = new ArrayList<>();
        commits.values().forEach(steps::addAll);
        return new Whereabouts(steps);
    }

    /// Keeps items from expiring, and others from taking them back, until the lock is closed.
    public Ledger.Lock lock(StatementContext context) {
        return ledger.lock(Ledger.TRASH_KEY, context::checkCancelled);
    }

    /// Runs a backup, during which no commit deletes a file: what they purge waits in their bins.
    public <T> T whileKeepingAll(StatementContext context, Supplier<T> backup) {
        try (Ledger.Lock _ = ledger.lock(Ledger.BACKUP_KEY, context::checkCancelled)) {
            ledger.append(Shelf.RUNNING, BACKUP, new byte[1]);
            try {
                return backup.get();
            } finally {
                endBackup();
            }
        }
    }

    boolean isBackupRunning() {
        if (ledger.read(Shelf.RUNNING, BACKUP).length == 0) {
            return false;
        }
        try (Ledger.Lock lock = ledger.tryLock(Ledger.BACKUP_KEY)) {
            if (lock != null) {
                endBackup();
            }
            return lock == null;
        }
    }

    private void endBackup() {
        ledger.delete(Shelf.RUNNING, BACKUP);
        for (Journal journal : Journal.among(ledger.names(Shelf.TRASH))) {
            Step.bins(journal.steps(ledger, Shelf.TRASH), true).forEach(files::delete);
        }
    }

    /// Deletes what is too old, and the oldest of what is too much.
    ///
    /// @param now whether to look even if the last look was recent
    void expire(Settings settings, boolean now) {
        if (!isBackupRunning() && (now || expiry.isDue(settings))) {
            expiry.run(settings);
        }
    }
}
