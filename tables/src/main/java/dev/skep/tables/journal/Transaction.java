package dev.skep.tables.journal;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Requests;
import dev.skep.tables.journal.Ledger.Shelf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The steps of one commit, gathered under its locks. They take effect on the files at each [#flush].
public final class Transaction {
    private final FileSystem files;
    private final Ledger ledger;
    private final Journal journal;
    private final HeldSlots held;
    private final StatementContext context;
    private final List<Step> steps = new ArrayList<>();
    private final List<Runnable> catalogChanges = new ArrayList<>();
    private final Set<Location> knownFolders = new HashSet<>();
    private final Set<Location> bins = new HashSet<>();
    private final Map<Location, Optional<Location>> workFolders = new HashMap<>();
    private final Set<String> sharedNames = new HashSet<>();
    private @Nullable Location sharedFolder;
    private int flushed;
    private int removals;
    private boolean started;
    private boolean reachedCatalog;

    /// Where removed entries lie, under their own names.
    ///
    /// @param bytes of the data files in and below them; 0 if they are purged
    public record Removed(Location folder, long bytes) {}

    Transaction(FileSystem files, Ledger ledger, Journal journal, HeldSlots held, StatementContext context) {
        this.files = files;
        this.ledger = ledger;
        this.journal = journal;
        this.held = held;
        this.context = context;
    }

    /// Makes `folder` and those above it, where they are missing.
    public void makeFolders(Location folder) {
        if (!knownFolders.add(folder)) {
            return;
        }
        FileStatus found = files.status(folder);
        if (found == null) {
            makeFolders(folder.parent());
            steps.add(new Step.MakeFolder(folder));
        } else if (!found.folder()) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, folder + " is a file, where a folder is needed");
        }
    }

    /// Moves a staged file into view.
    public void publish(FileStatus staged, Location to) {
        makeFolders(to.parent());
        steps.add(Step.Move.of(staged, to, true));
    }

    /// Moves a file or folder that readers may know.
    public void move(FileStatus entry, Location to) {
        makeFolders(to.parent());
        steps.add(Step.Move.of(entry, to, false));
    }

    /// Moves entries of one folder to the trash, or with `purge` deletes them once the commit has taken effect.
    ///
    /// @return null if there are none
    public @Nullable Removed remove(List<FileStatus> entries, boolean purge) {
        if (entries.isEmpty()) {
            return null;
        }
        return moveInto(newFolderIn(binFor(entries.getFirst(), purge)), entries, purge);
    }

    /// As [#remove], but the folder that takes the entry may hold others too. That saves making and syncing one for
    /// each of thousands of tables or partitions.
    public Removed removeOne(FileStatus entry, boolean purge) {
        Location bin = binFor(entry, purge);
        // Some disks take names that differ in letter case for the same.
        String name = entry.name().toLowerCase(Locale.ROOT);
        if (sharedFolder == null || !sharedFolder.parent().equals(bin) || sharedNames.contains(name)) {
            sharedFolder = newFolderIn(bin);
            sharedNames.clear();
        }
        sharedNames.add(name);
        return moveInto(sharedFolder, List.of(entry), purge);
    }

    private Location binFor(FileStatus entry, boolean purge) {
        Location parent = entry.location().parent();
        String name = Journal.mark(journal.id()) + (purge ? "-purge" : "");
        Location bin = workFolders
                .computeIfAbsent(parent, _ -> Optional.ofNullable(StagingFolders.workFolder(parent, files, ledger)))
                .map(work -> work.child("trash").child(name))
                .orElse(parent.child(".skep-trash-" + name));
        if (bins.add(bin)) {
            steps.add(new Step.MakeBin(bin, purge));
            knownFolders.add(bin);
        }
        return bin;
    }

    private Location newFolderIn(Location bin) {
        return bin.child(Integer.toString(removals++));
    }

    private Removed moveInto(Location folder, List<FileStatus> entries, boolean purge) {
        long bytes = 0;
        for (FileStatus entry : entries) {
            move(entry, folder.child(entry.name()));
            bytes += purge ? 0 : weigh(files, entry);
        }
        if (bytes > 0) {
            steps.add(new Step.Weight(bytes));
        }
        return new Removed(folder, bytes);
    }

    /// The bytes of the data files in and below `entry`. Links count for nothing, since their targets stay.
    public static long weigh(FileSystem files, FileStatus entry) {
        if (files.isLink(entry.location())) {
            return 0;
        }
        if (!entry.folder()) {
            return entry.length();
        }
        long bytes = 0;
        for (FileStatus child : files.list(entry.location(), name -> !name.startsWith(".skep-"))) {
            bytes += weigh(files, child);
        }
        return bytes;
    }

    /// Has the trash list an item with this text, once the commit has taken effect.
    public void label(byte[] text) {
        steps.add(new Step.Label(text));
    }

    /// Takes an item off the trash's list, once the commit has taken effect.
    ///
    /// @param bytes of its files, which this commit moves out
    public void reclaim(Trash.Item item, long bytes) {
        steps.add(new Step.Reclaim(item.commit(), item.index(), bytes));
    }

    /// Journals the steps so far and takes them.
    public void flush() {
        List<Step> pending = steps.subList(flushed, steps.size());
        // Remarks alone can wait for the next group.
        if (Lists.all(pending, Step.Remark.class::isInstance)) {
            return;
        }
        if (Waves.areNeeded(pending)) {
            for (List<Step> wave : Waves.of(pending)) {
                writeDown(wave);
                Requests.forEach(wave, this::take);
            }
        } else {
            writeDown(pending);
            pending.forEach(this::take);
        }
        flushed = steps.size();
        knownFolders.clear();
        knownFolders.addAll(bins);
    }

    private void take(Step step) {
        context.checkCancelled();
        held.check();
        step.apply(files);
    }

    private void writeDown(List<Step> group) {
        held.check();
        List<Step> all = !started && ledger.origin() instanceof Origin origin
                ? Lists.concat(List.of(Writers.start(journal, origin)), group)
                : group;
        ledger.append(Shelf.RUNNING, journal.name(), Journal.bytesOf(List.of(all)));
        // If a power cut takes such a group, all that it leaves is empty folders.
        if (!Lists.all(all, Step.MakeFolder.class::isInstance)) {
            ledger.sync(journal.name());
        }
        if (!started) {
            ledger.syncNames();
            // Whoever takes the locks from now on finds the journal, and gives this writer time to stop.
            try {
                held.confirm();
            } catch (SkepException e) {
                ledger.delete(Shelf.RUNNING, journal.name());
                throw e;
            }
        }
        started = true;
    }

    /// Adds to the metastore transaction that ends the commit.
    public void inCatalog(Runnable change) {
        catalogChanges.add(change);
    }

    List<Step> steps() {
        return steps;
    }

    boolean reachedCatalog() {
        return reachedCatalog;
    }

    Set<Location> vacated() {
        Set<Location> vacated = new HashSet<>();
        for (Step step : steps) {
            if (step instanceof Step.Move move && !move.staged()) {
                vacated.add(move.from());
            }
        }
        return vacated;
    }

    /// @param earlier the slots' numbers. An even one is the id of a commit whose journal is gone, and gone for good
    ///     once this one's is on disk
    void commit(Catalog catalog, Set<Long> earlier) {
        flush();
        if (flushed < steps.size()) {
            writeDown(steps.subList(flushed, steps.size()));
        }
        sync(files, steps);
        if (!started) {
            ledger.syncNames();
        }
        context.checkCancelled();
        catalog.atomically(() -> {
            earlier.forEach(id -> catalog.forgetCommit(Journal.mark(id)));
            catalog.markCommit(Journal.mark(journal.id()));
            catalogChanges.forEach(Runnable::run);
            // Whoever takes the locks from now on waits for this transaction before it looks for the mark.
            held.confirm();
            reachedCatalog = true;
        });
    }

    /// Makes what `steps` did, or their undoing, durable.
    static void sync(FileSystem files, List<Step> steps) {
        Set<Location> changed = new LinkedHashSet<>();
        for (Step step : steps) {
            if (step instanceof Step.Move move && move.staged()) {
                changed.add(move.to().parent());
            } else {
                step.places().forEach(place -> changed.add(place.parent()));
            }
            // The first bin makes the folder of all bins too.
            if (step instanceof Step.MakeBin bin && !bin.folder().name().startsWith(".")) {
                changed.add(bin.folder().parent().parent());
            }
        }
        files.sync(changed);
    }
}
