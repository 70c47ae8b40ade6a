package dev.skep.tables.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.LocalFileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesBeforeTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    /// Three names make moves clash: into cleared names, out of moved folders, and on from where they arrived.
    @Test
    void randomStepsLeaveNoTraceHoweverManyAreTaken(@TempDir Path folder) {
        LocalFileSystem files = LocalFileSystem.open(folder);
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            Location root = Location.parse("skep:/" + seed);
            Location staging = Location.parse("skep:/staging" + seed);
            files.makeFolders(staging);
            for (int i = 0; i < 8; i++) {
                Location file = place(root, random).child("f" + random.nextInt(2));
                files.makeFolders(file.parent());
                files.replace(file, out -> out.write(1));
            }
            List<String> before = tree(files, root);
            List<Step> steps = new ArrayList<>();
            while (steps.size() < 8) {
                if (randomStep(files, root, staging.child("s" + steps.size()), random) instanceof Step step
                        && !leadsBack(step, steps)) {
                    step.apply(files);
                    steps.add(step);
                }
            }
            FilesBefore past = new FilesBefore(files, List.of(steps));
            for (Step step : steps.reversed()) {
                assertThat(tree(past, root))
                        .as("before undoing %s of %s", step, steps)
                        .isEqualTo(before);
                step.undo(files);
            }
            assertThat(tree(past, root)).isEqualTo(before);
            replayInWaves(files, root, steps);
        }
    }

    /// The same steps as an object store has them: without ids, and journalled wave by wave.
    private static void replayInWaves(FileSystem files, Location root, List<Step> steps) {
        FileTree store = new Bucket(files);
        List<String> before = tree(store, inBucket(root));
        List<List<Step>> journal = new ArrayList<>();
        for (List<Step> wave : Waves.of(steps)) {
            journal.add(Lists.map(
                    wave,
                    step -> step instanceof Step.Move move
                            ? new Step.Move(inBucket(move.from()), inBucket(move.to()), 0, move.staged())
                            : new Step.MakeFolder(inBucket(step.places().getFirst()))));
            FilesBefore past = new FilesBefore(store, journal);
            for (Step step : wave.reversed()) {
                assertThat(tree(past, inBucket(root)))
                        .as("before %s of %s", step, journal)
                        .isEqualTo(before);
                if (step instanceof Step.Move move && move.staged()) {
                    files.replace(move.from(), out -> out.write(2));
                }
                step.apply(files);
            }
            assertThat(tree(past, inBucket(root))).as("after %s", journal).isEqualTo(before);
        }
    }

    private static Location inBucket(Location location) {
        return new Location("s3a", "bucket", location.path());
    }

    private record Bucket(FileTree files) implements FileTree {
        private static Location own(Location location) {
            return new Location(Location.OWN, "", location.path());
        }

        @Override
        public @Nullable FileStatus status(Location location) {
            return files.status(own(location)) instanceof FileStatus found ? found.at(location) : null;
        }

        @Override
        public List<FileStatus> list(Location folder, Predicate<String> names) {
            return Lists.map(files.list(own(folder), names), entry -> entry.at(inBucket(entry.location())));
        }

        @Override
        public @Nullable OpenFile open(Location location, FileStatus expected) {
            return files.open(own(location), expected);
        }
    }

    /// No statement does that, and a reader would wait for one that did.
    private static boolean leadsBack(Step step, List<Step> earlier) {
        return step instanceof Step.Move back
                && Lists.any(
                        earlier,
                        each -> each instanceof Step.Move away
                                && away.id() == back.id()
                                && away.from().equals(back.to()));
    }

    private static Location place(Location root, Random random) {
        Location place = root.child(NAMES.get(random.nextInt(3)));
        return random.nextBoolean() ? place : place.child(NAMES.get(random.nextInt(3)));
    }

    private static @Nullable Step randomStep(FileSystem files, Location root, Location staged, Random random) {
        boolean ofFile = random.nextBoolean();
        Location from = ofFile ? place(root, random).child("f" + random.nextInt(2)) : place(root, random);
        Location to = ofFile ? place(root, random).child("f" + random.nextInt(2)) : place(root, random);
        if (files.exists(to) || !files.exists(to.parent()) || from.contains(to)) {
            return null;
        }
        if (files.status(from) instanceof FileStatus found) {
            return Step.Move.of(found, to, false);
        }
        if (!ofFile) {
            return new Step.MakeFolder(to);
        }
        files.replace(staged, out -> out.write(2));
        return Step.Move.of(Objects.requireNonNull(files.status(staged)), to, true);
    }

    private static List<String> tree(FileTree files, Location folder) {
        List<String> found = new ArrayList<>();
        for (FileStatus entry : files.list(folder)) {
            found.add(entry.location() + " " + entry.id());
            if (entry.folder()) {
                found.addAll(tree(files, entry.location()));
            } else {
                files.open(entry).close();
            }
        }
        return found;
    }
}
