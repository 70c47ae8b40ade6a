package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongRange;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Requests;
import dev.skep.tables.layout.FileSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Divides the files of scans among tasks, by ranges of bytes, so that the driver reads no footer.
///
/// The same bytes get the same affinity in every query, as far as balance allows, so they meet their cached columns.
final class FileLanes {
    private static final long MOST_STRETCH_BYTES = 128 << 20;
    private static final int STRETCHES_PER_SLOT = 16;
    /// How much more than its share a task takes, to keep a stretch with its host or its cache.
    private static final double MOST_LOAD = 1.15;

    private static final int MOST_HOSTS = 3;
    /// The driver reads a table only if the statement reads this many times more.
    private static final int DRIVER_SHARE = 16;

    private static final int MOST_PLACES_KEPT = 1 << 16;

    /// Where stretches were last found. A stale entry costs only a remote read.
    private static final Map<Place, List<String>> HOSTS = new ConcurrentHashMap<>();

    private record Place(FileStatus file, long position) {}

    /// @param number the same for as long as its folder's files are, and consecutive within the folder
    private record Stretch(int folder, FileStatus file, long from, long length, int number) {
        Place middle() {
            return new Place(file, from + length / 2);
        }
    }

    private final FileSystem files;
    private final Sizing sizing;
    private final long statementBytes;

    FileLanes(FileSystem files, Sizing sizing, long statementBytes) {
        this.files = files;
        this.sizing = sizing;
        this.statementBytes = statementBytes;
    }

    /// @param ordered whether the lanes must have the rows in file order
    List<Lane> of(int input, FileSet set, int columns, boolean ordered) {
        long total = set.bytes();
        double wanted = set.keepsMembersApart()
                ? (double) total
                        * Math.min(
                                1,
                                (double) Math.max(1, columns)
                                        / set.table().columns().size())
                : (double) total;
        if (total == 0 || (wanted <= (double) sizing.driverBytes() && total <= statementBytes / DRIVER_SHARE)) {
            return List.of(Lane.EMPTY.with(input, new Feed.Files(set, total, List.of(), firstAffinity(set), true)));
        }
        int count = Math.max(
                Math.min(sizing.slots(), sizing.tasks((double) total, sizing.leastTask())),
                sizing.tasks(wanted, sizing.leastTask()));
        List<Stretch> stretches =
                stretches(set, Math.clamp(total / sizing.slots() / STRETCHES_PER_SLOT, 1, MOST_STRETCH_BYTES));
        Map<Stretch, List<String>> hosts = locate(stretches);
        List<String> allHosts = hosts.values().stream()
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
        boolean dealt = !ordered && (set.table().isPartitioned() || allHosts.size() > MOST_HOSTS);
        List<List<Stretch>> groups = dealt ? deal(stretches, count, total, hosts, allHosts) : runs(stretches, count);
        List<Lane> lanes = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            // A run keeps its affinity when more columns cut it into more tasks.
            int place = dealt || groups.size() <= sizing.slots()
                    ? i % sizing.slots()
                    : (int) ((long) i * sizing.slots() / groups.size());
            if (!groups.get(i).isEmpty()) {
                lanes.add(Lane.EMPTY.with(
                        input, feed(set, groups.get(i), hosts, (firstAffinity(set) + place) % sizing.slots())));
            }
        }
        return lanes;
    }

    private int firstAffinity(FileSet set) {
        return Math.floorMod(set.table().qualifiedName().hashCode(), sizing.slots());
    }

    private static List<Stretch> stretches(FileSet set, long mostBytes) {
        List<Stretch> stretches = new ArrayList<>();
        for (int folder = 0; folder < set.folders().size(); folder++) {
            int number = (int)
                    (Hashing.ofLong(set.folders().get(folder).partitionValues().hashCode()) >>> 34);
            for (FileStatus file : set.folders().get(folder).files()) {
                long length = Math.ceilDiv(file.length(), Math.max(1, Math.ceilDiv(file.length(), mostBytes)));
                for (long from = 0; from < file.length(); from += length) {
                    stretches.add(new Stretch(folder, file, from, Math.min(length, file.length() - from), number++));
                }
            }
        }
        return stretches;
    }

    private Map<Stretch, List<String>> locate(List<Stretch> stretches) {
        List<Stretch> remote = Lists.filter(
                stretches,
                stretch -> stretch.file.location().isRemote()
                        && !stretch.file.location().isObjectStore());
        if (HOSTS.size() > MOST_PLACES_KEPT) {
            HOSTS.clear();
        }
        Requests.forEach(
                Lists.filter(Lists.map(remote, Stretch::middle), place -> !HOSTS.containsKey(place)),
                place -> HOSTS.put(place, files.hosts(place.file, place.position)));
        Map<Stretch, List<String>> hosts = new HashMap<>();
        remote.forEach(stretch -> hosts.put(stretch, HOSTS.getOrDefault(stretch.middle(), List.of())));
        return hosts;
    }

    private static List<List<Stretch>> runs(List<Stretch> stretches, int count) {
        int[] cuts =
                OutputLanes.cuts(stretches.stream().mapToLong(Stretch::length).toArray(), count);
        return IntStream.range(1, cuts.length)
                .mapToObj(i -> stretches.subList(cuts[i - 1], cuts[i]))
                .toList();
    }

    /// Gives each stretch to a task of its host, chosen by its number, which other partitions' pruning leaves as it is.
    private static List<List<Stretch>> deal(
            List<Stretch> stretches, int count, long total, Map<Stretch, List<String>> hosts, List<String> allHosts) {
        List<List<Stretch>> groups =
                Stream.<List<Stretch>>generate(ArrayList::new).limit(count).toList();
        long[] loads = new long[count];
        int spare = 0;
        for (Stretch stretch : stretches) {
            List<String> holders =
                    hosts.getOrDefault(stretch, List.of()).stream().sorted().toList();
            int lane = stretch.number % count;
            if (allHosts.size() > MOST_HOSTS && !holders.isEmpty()) {
                int perHost = Math.max(1, count / allHosts.size());
                int host = Collections.binarySearch(allHosts, holders.get(stretch.number % holders.size()));
                lane = (host * perHost + stretch.number / holders.size() % perHost) % count;
            }
            if (loads[lane] > 0 && (double) (loads[lane] + stretch.length) > MOST_LOAD * (double) total / count) {
                while (spare < count - 1 && loads[spare] >= total / count) {
                    spare++;
                }
                lane = spare;
            }
            loads[lane] += stretch.length;
            groups.get(lane).add(stretch);
        }
        return groups;
    }

    private static Feed feed(FileSet set, List<Stretch> group, Map<Stretch, List<String>> hosts, int affinity) {
        Map<Location, List<LongRange>> portions = new HashMap<>();
        Map<Integer, Set<FileStatus>> byFolder = new LinkedHashMap<>();
        Map<String, Long> held = new TreeMap<>();
        long bytes = 0;
        for (Stretch stretch : group) {
            portions.computeIfAbsent(stretch.file.location(), _ -> new ArrayList<>())
                    .add(new LongRange(stretch.from, stretch.from + stretch.length - 1));
            byFolder.computeIfAbsent(stretch.folder, _ -> new LinkedHashSet<>()).add(stretch.file);
            hosts.getOrDefault(stretch, List.of()).forEach(host -> held.merge(host, stretch.length, Long::sum));
            bytes += stretch.length;
        }
        List<FileSet.Folder> folders = new ArrayList<>();
        byFolder.forEach((number, own) -> {
            FileSet.Folder folder = set.folders().get(number);
            // The ids of a transactional folder's rows can depend on the files before theirs.
            folders.add(
                    folder.acid() != null
                            ? folder
                            : new FileSet.Folder(folder.partitionValues(), folder.storage(), List.copyOf(own)));
        });
        List<String> best = held.keySet().stream()
                .sorted(Comparator.comparingLong((String host) -> -held.getOrDefault(host, 0L)))
                .limit(MOST_HOSTS)
                .toList();
        return new Feed.Files(
                new FileSet(set.table(), folders, set.listedAt(), set.narrowed(), portions),
                bytes,
                best,
                affinity,
                false);
    }
}
