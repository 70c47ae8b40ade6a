package dev.skep.tables.journal;

import dev.skep.core.Lists;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The files as they were before a commit that is under way. It is right however many of the journal's steps have been
/// taken, and also while they are being taken or undone. Thread-safe.
///
/// Locations are those from before the commit, and places are where things are now. No step replaces a file, so a
/// name to which a step leads was free, unless an earlier step had cleared it.
final class FilesBefore implements FileTree {
    /// A commit moves a file one way and at most once back, so it cannot dodge this many rounds of looking.
    private static final int ROUNDS = 3;

    private final FileTree files;
    private final List<Step.Move> moves = new ArrayList<>();

    /// The numbers of the moves, by their two ends.
    private final Map<Location, List<Integer>> leaving = new HashMap<>();

    private final Map<Location, List<Integer>> arriving = new HashMap<>();

    /// By folder, the names of the entries that the commit moves away.
    private final Map<Location, Set<String>> departed = new HashMap<>();

    private final Set<Location> movedIn = new HashSet<>();
    private final Set<Location> made = new HashSet<>();
    private int firstOfLastGroup;

    /// Something is moved back to a place that it has left, so its id no longer tells which steps have been taken.
    private boolean goesInCircles;

    /// The journal does not lead to a file, as on a system that gives a moved folder another id.
    static final class Lost extends RuntimeException {
        private static final long serialVersionUID = 1;

        Lost() {
            super(null, null, false, false);
        }
    }

    /// @param number of the move that leads from here to the next stop, or -1
    /// @param proofs the ends of the moves to and from here. The stop is the right one while both hold their files
    private record Stop(Location place, int number, List<Proof> proofs) {}

    private record Proof(Location place, long id) {}

    FilesBefore(FileTree files, List<List<Step>> journal) {
        this.files = files;
        for (List<Step> group : journal) {
            firstOfLastGroup = moves.size();
            group.forEach(this::note);
        }
    }

    private void note(Step step) {
        if (step instanceof Step.MakeFolder(Location folder)) {
            noteNew(folder, made);
        } else if (step instanceof Step.Move move) {
            if (!move.staged() && locationOf(move.from()) instanceof Location source && !made.contains(source)) {
                departed.computeIfAbsent(source.parent(), _ -> new HashSet<>()).add(source.name());
            }
            noteNew(move.to(), movedIn);
            goesInCircles |= Lists.any(
                    leaving.getOrDefault(move.to(), List.of()),
                    number -> moves.get(number).id() == move.id());
            leaving.computeIfAbsent(move.from(), _ -> new ArrayList<>()).add(moves.size());
            arriving.computeIfAbsent(move.to(), _ -> new ArrayList<>()).add(moves.size());
            moves.add(move);
        }
    }

    private void noteNew(Location place, Set<Location> kind) {
        if (locationOf(place.parent()) instanceof Location folder) {
            kind.add(folder.child(place.name()));
        }
    }

    /// Follows the moves noted so far backwards. Null if what is at `place` is the commit's own.
    private @Nullable Location locationOf(Location place) {
        int end = moves.size();
        while (true) {
            int left = -1;
            int arrived = -1;
            for (Location above = place; !above.isRoot(); above = above.parent()) {
                left = Math.max(left, lastBelow(leaving.get(above), end));
                arrived = Math.max(arrived, lastBelow(arriving.get(above), end));
            }
            if (left > arrived || (arrived >= 0 && moves.get(arrived).staged())) {
                return null;
            }
            if (arrived < 0) {
                return place;
            }
            place = place.moved(moves.get(arrived).to(), moves.get(arrived).from());
            end = arrived;
        }
    }

    private static int lastBelow(@Nullable List<Integer> numbers, int end) {
        int last = -1;
        for (int number : numbers == null ? List.<Integer>of() : numbers) {
            last = number < end ? number : last;
        }
        return last;
    }

    /// The first move from number `start` on that takes `place` along, or -1.
    private int nextMove(Location place, int start) {
        int next = -1;
        for (Location above = place; !above.isRoot(); above = above.parent()) {
            for (int number : leaving.getOrDefault(above, List.of())) {
                next = number >= start && (next < 0 || number < next) ? number : next;
            }
        }
        return next;
    }

    private List<Stop> trail(Location location) {
        List<Stop> stops = new ArrayList<>();
        Location place = location;
        List<Proof> arrival = List.of();
        for (int number = nextMove(place, 0); number >= 0; number = nextMove(place, number + 1)) {
            Step.Move move = moves.get(number);
            stops.add(new Stop(place, number, Lists.concat(arrival, List.of(new Proof(move.from(), move.id())))));
            arrival = List.of(new Proof(move.to(), move.id()));
            place = place.moved(move.from(), move.to());
        }
        stops.add(new Stop(place, -1, arrival));
        return stops;
    }

    /// What `look` finds where `location` is now. On an object store that can be in two places at once.
    private <T> List<T> lookAt(Location location, Function<Location, List<T>> look) {
        for (Location above = location; !above.isRoot(); above = above.parent()) {
            if (movedIn.contains(above) && !departedFrom(above.parent()).contains(above.name())) {
                return List.of();
            }
        }
        List<Stop> trail = trail(location);
        if (trail.size() == 1) {
            return look.apply(location);
        }
        if (location.isObjectStore()) {
            // Its files have no ids, but the waves before the last are complete, and the last is free of clashes.
            List<Stop> open = Lists.filter(trail, stop -> stop.number < 0 || stop.number >= firstOfLastGroup);
            List<T> found = new ArrayList<>();
            Lists.concat(open, open.reversed().subList(1, open.size()))
                    .forEach(stop -> found.addAll(look.apply(stop.place)));
            return found;
        }
        for (int round = 0; round < ROUNDS && !goesInCircles; round++) {
            for (Stop stop : trail) {
                if (prove(stop) instanceof List<FileStatus> proofs) {
                    List<T> found = look.apply(stop.place);
                    if (proofs.equals(prove(stop))) {
                        return found;
                    }
                }
            }
        }
        throw new Lost();
    }

    private @Nullable List<FileStatus> prove(Stop stop) {
        List<FileStatus> found = new ArrayList<>();
        for (Proof proof : stop.proofs) {
            FileStatus status = files.status(proof.place);
            if (status == null || status.id() != proof.id) {
                return null;
            }
            found.add(status);
        }
        return found;
    }

    private Set<String> departedFrom(Location folder) {
        return departed.getOrDefault(folder, Set.of());
    }

    @Override
    public @Nullable FileStatus status(Location location) {
        List<FileStatus> found = lookAt(
                location, place -> files.status(place) instanceof FileStatus status ? List.of(status) : List.of());
        return found.isEmpty() ? null : found.getFirst().at(location);
    }

    @Override
    public List<FileStatus> list(Location folder, Predicate<String> names) {
        Set<String> gone = departedFrom(folder);
        Predicate<String> untouched = name -> names.test(name)
                && !gone.contains(name)
                && !movedIn.contains(folder.child(name))
                && !made.contains(folder.child(name));
        Map<String, FileStatus> entries = new TreeMap<>();
        for (FileStatus entry : lookAt(folder, place -> files.list(place, untouched))) {
            entries.putIfAbsent(entry.name(), entry.at(folder.child(entry.name())));
        }
        for (String name : gone) {
            if (names.test(name)) {
                entries.put(
                        name, Optional.ofNullable(status(folder.child(name))).orElseThrow(Lost::new));
            }
        }
        return List.copyOf(entries.values());
    }

    @Override
    public @Nullable OpenFile open(Location location, FileStatus expected) {
        OpenFile opened = null;
        for (int round = 0; round < ROUNDS; round++) {
            for (Stop stop : trail(location)) {
                opened = opened == null ? files.open(stop.place, expected) : opened;
            }
        }
        return opened;
    }
}
