package dev.skep.tables.journal;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/// What commits have removed, with the journals that say where each file came from.
public final class Trash {
    private static final Duration EXPIRY_INTERVAL = Duration.ofHours(1);

    /// Allows for a clock that is set back while a query runs.
    private static final long CLOCK_SLACK_MILLIS = 60_000;

    private static final int OPEN_ATTEMPTS = 5;

    private final Path folder;
    private final Path runningCommits;
    private final FileSystem files;

    Trash(Path folder, Path runningCommits, FileSystem files) {
        this.folder = folder;
        this.runningCommits = runningCommits;
        this.files = files;
    }

    /// The journals in `folder`, oldest first.
    static List<Journal> journalsIn(Path folder) {
        List<Journal> journals = new ArrayList<>();
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            if (Journal.named(name) instanceof Journal journal) {
                journals.add(journal);
            }
        }
        journals.sort(Comparator.comparingLong(Journal::id));
        return journals;
    }

    /// Takes over the journal of a commit that took effect. It is kept if it tells where a known file went.
    void accept(Journal journal, List<Step> steps) {
        boolean keep = false;
        for (Step step : steps) {
            if (step instanceof Step.MakeBin bin && bin.purge()) {
                files.delete(bin.folder());
            }
            keep |= step instanceof Step.Move move && !move.staged();
        }
        Location running = Location.of(runningCommits).child(journal.fileName());
        if (keep) {
            files.makeFolders(Location.of(folder));
            files.rename(running, Location.of(folder).child(journal.fileName()));
        } else {
            files.delete(running);
        }
    }

    /// Opens a file that was listed at `listedAt`, wherever commits have moved it since.
    public OpenFile follow(FileStatus file, long listedAt) {
        OpenFile opened = files.open(file.location(), file);
        // A commit that is being applied or undone can move the file between any two looks.
        for (int attempt = 0; opened == null && attempt < OPEN_ATTEMPTS; attempt++) {
            for (Location place : placesOf(file.location(), listedAt - CLOCK_SLACK_MILLIS)) {
                opened = opened == null ? files.open(place, file) : opened;
            }
        }
        if (opened == null) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    file.location() + " was deleted or replaced while the query was running",
                    "Run the query again.");
        }
        return opened;
    }

    /// `start`, and every place to which something that lay there has been moved.
    private Set<Location> placesOf(Location start, long since) {
        // Journals move from the first folder to the second, so in this order none is missed.
        Map<Long, List<Step>> commits = new TreeMap<>();
        for (Path place : List.of(runningCommits, folder)) {
            for (Journal journal : Lists.filter(journalsIn(place), found -> found.time() >= since)) {
                commits.put(journal.id(), journal.read(place));
            }
        }
        Set<Location> places = new LinkedHashSet<>(List.of(start));
        for (List<Step> steps : commits.values()) {
            for (Step step : steps) {
                if (step instanceof Step.Move move) {
                    List<Location> affected = Lists.filter(places, move.from()::contains);
                    places.addAll(Lists.map(affected, place -> place.moved(move.from(), move.to())));
                }
            }
        }
        return places;
    }

    /// A bin that lies in a table's folder moves when that is renamed.
    private Set<Location> placesOf(Step.MakeBin bin, Journal maker) {
        return bin.purge() || files.exists(bin.folder()) ? Set.of(bin.folder()) : placesOf(bin.folder(), maker.time());
    }

    /// Deletes what has been here for longer than `age`. It looks at most once an hour, unless `age` is shorter.
    void expire(Duration age) {
        Location stamp = Location.of(folder).child("last-emptied");
        FileStatus last = files.status(stamp);
        long now = System.currentTimeMillis();
        if (last != null && now - last.modified() < Math.min(age.toMillis(), EXPIRY_INTERVAL.toMillis())) {
            return;
        }
        List<Journal> journals = journalsIn(folder);
        if (journals.isEmpty()) {
            return;
        }
        try {
            Files.writeString(folder.resolve(stamp.name()), Instant.now().toString());
        } catch (IOException e) {
            throw FileErrors.of("write", stamp, e);
        }
        FileErrors.tryEach(Lists.filter(journals, found -> found.time() <= now - age.toMillis()), journal -> {
            for (Step step : journal.read(folder)) {
                if (step instanceof Step.MakeBin bin) {
                    placesOf(bin, journal).forEach(files::delete);
                }
            }
            files.delete(stamp.parent().child(journal.fileName()));
        });
    }
}
