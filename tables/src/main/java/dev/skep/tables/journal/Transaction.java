package dev.skep.tables.journal;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Requests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// The steps of one commit, gathered under its locks. They take effect on the files at each [#flush].
public final class Transaction {
    private final FileSystem files;
    private final Journal journal;
    private final Path journalFolder;
    private final List<Step> steps = new ArrayList<>();
    private final List<Runnable> catalogChanges = new ArrayList<>();
    private final Set<Location> knownFolders = new HashSet<>();
    private final Set<Location> bins = new HashSet<>();
    private int flushed;
    private int removals;

    Transaction(FileSystem files, Journal journal, Path journalFolder) {
        this.files = files;
        this.journal = journal;
        this.journalFolder = journalFolder;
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
    public void remove(List<FileStatus> entries, boolean purge) {
        if (entries.isEmpty()) {
            return;
        }
        Location parent = entries.getFirst().location().parent();
        Location work = files.workFolder(parent);
        String name = Journal.mark(journal.id()) + (purge ? "-purge" : "");
        Location bin =
                files.sameVolume(parent, work) ? work.child("trash").child(name) : parent.child(".skep-trash-" + name);
        if (bins.add(bin)) {
            steps.add(new Step.MakeBin(bin, purge));
            knownFolders.add(bin);
        }
        Location shelf = bin.child(Integer.toString(removals++));
        for (FileStatus entry : entries) {
            move(entry, shelf.child(entry.name()));
        }
    }

    /// Journals the steps so far and takes them.
    public void flush() {
        List<Step> pending = steps.subList(flushed, steps.size());
        if (pending.isEmpty()) {
            return;
        }
        if (Waves.areNeeded(pending)) {
            for (List<Step> wave : Waves.of(pending)) {
                writeDown(wave);
                Requests.forEach(wave, step -> step.apply(files));
            }
        } else {
            writeDown(pending);
            pending.forEach(step -> step.apply(files));
        }
        flushed = steps.size();
        knownFolders.clear();
        knownFolders.addAll(bins);
    }

    private void writeDown(List<Step> group) {
        journal.append(journalFolder, group);
        if (flushed == 0) {
            files.sync(List.of(Location.of(journalFolder)));
        }
    }

    /// Adds to the metastore transaction that ends the commit.
    public void inCatalog(Runnable change) {
        catalogChanges.add(change);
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

    /// @param earlier ids of commits whose journals are gone for good once this one's is on disk
    void commit(Catalog catalog, Set<Long> earlier) {
        flush();
        sync(files, steps);
        if (steps.isEmpty()) {
            files.sync(List.of(Location.of(journalFolder)));
        }
        catalog.atomically(() -> {
            catalogChanges.forEach(Runnable::run);
            earlier.forEach(id -> catalog.forgetCommit(Journal.mark(id)));
            catalog.markCommit(Journal.mark(journal.id()));
        });
    }

    /// Makes what `steps` did, or their undoing, durable.
    static void sync(FileSystem files, List<Step> steps) {
        Set<Location> changed = new LinkedHashSet<>();
        for (Step step : steps) {
            switch (step) {
                case Step.MakeFolder make -> changed.add(make.folder().parent());
                case Step.MakeBin make -> changed.add(make.folder().parent());
                case Step.Move move -> {
                    changed.add(move.to().parent());
                    if (!move.staged()) {
                        changed.add(move.from().parent());
                    }
                }
            }
        }
        files.sync(changed);
    }
}
