package dev.skep.tables.commit;

import static dev.skep.tables.Site.TEXT;
import static dev.skep.tables.Site.contents;
import static dev.skep.tables.Site.define;
import static dev.skep.tables.Site.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Table;
import dev.skep.tables.Site;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Fails each change to files or metastore of each kind of write in turn, and finds all or nothing.
class InterruptedCommitTest {
    private static final Location INBOX = Location.parse("skep:/tmp/inbox");
    private static final Set<String> CHANGES =
            Set.of("create", "sync", "makeFolders", "rename", "delete", "deleteIfEmpty", "atomically", "markCommit");

    @TempDir
    Path homes;

    enum Write {
        OVERWRITE_AND_APPEND,
        LOAD,
        CREATE_AS,
        RENAME,
        DROP_PARTITION,
        DROP_PURGE;

        void addTo(Commit commit, Site site) {
            Table flat = site.table("flat");
            Table parts = site.table("parts");
            Catalog catalog = site.warehouse.catalog();
            switch (this) {
                case OVERWRITE_AND_APPEND -> {
                    site.write(commit, commit.insertInto(parts, Map.of(), true), List.of(row(7, "a"), row(8, "c")));
                    site.write(commit, commit.insertInto(flat, Map.of(), false), List.of(row(9)));
                }
                case LOAD -> commit.load(flat, List.of(), INBOX, false, true);
                case CREATE_AS -> {
                    Table made = define("made", TEXT, "id:int", "");
                    commit.inCatalog(() -> catalog.createTable(made));
                    site.write(commit, commit.insertInto(made, Map.of(), true), List.of(row(9)));
                }
                case RENAME -> {
                    Location to = Site.WAREHOUSE.child("renamed");
                    commit.moveFolder(flat, Location.parse(flat.location()), to);
                    commit.inCatalog(() -> catalog.alterTable(flat.withName(flat.database(), "renamed")
                            .withStorage(flat.storage().withLocation(to.toString()))));
                }
                case DROP_PARTITION -> commit.dropPartitions(parts, List.of(List.of("a")), false);
                case DROP_PURGE -> commit.dropTable(parts, true);
            }
        }
    }

    /// Fails one call or, like a process that has died, that call and all after it.
    private static final class Fault {
        private final boolean fatal;
        private int callsLeft;

        Fault(int callsLeft, boolean fatal) {
            this.callsLeft = callsLeft;
            this.fatal = fatal;
        }

        <T> T around(Class<T> type, T real) {
            return type.cast(Proxy.newProxyInstance(
                    type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                        if (CHANGES.contains(method.getName()) && (--callsLeft == -1 || (fatal && callsLeft < 0))) {
                            throw new SkepException(ErrorCode.FILE_SYSTEM, "No space left on device");
                        }
                        try {
                            return method.invoke(real, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    }));
        }
    }

    @ParameterizedTest
    @EnumSource
    void allOrNothing(Write write) {
        Path reference = prepare("reference");
        String before = state(reference);
        try (Site site = new Site(reference)) {
            site.commit(commit -> write.addTo(commit, site));
        }
        String after = state(reference);
        assertThat(after).isNotEqualTo(before);

        for (boolean fatal : List.of(false, true)) {
            Path home = prepare(fatal + "-start");
            // The first call is the warehouse's own, as it opens.
            for (int calls = 1; ; calls++) {
                Fault fault = new Fault(calls, fatal);
                boolean succeeded = attempt(write, home, fault);
                assertThat(state(home)).as("fault after %d calls", calls).isEqualTo(succeeded ? after : before);
                if (fault.callsLeft >= 0) {
                    break;
                }
                home = succeeded ? prepare(fatal + "-" + calls) : home;
            }
        }
    }

    private static boolean attempt(Write write, Path home, Fault fault) {
        try (Site site = new Site(
                home,
                files -> fault.around(FileSystem.class, files),
                catalog -> fault.around(Catalog.class, catalog))) {
            site.commit(commit -> write.addTo(commit, site));
            return true;
        } catch (SkepException e) {
            assertThat(e).hasMessage("No space left on device");
            return false;
        }
    }

    private Path prepare(String name) {
        Path home = homes.resolve(name);
        try (Site site = new Site(home)) {
            site.insert(site.create(define("flat", TEXT, "id:int", "")), List.of(row(1)));
            site.insert(site.create(define("parts", TEXT, "id:int", "p:string")), List.of(row(2, "a"), row(3, "b")));
            Site.put(site.files.path(INBOX.child("000000_0")), "4\n");
        }
        return home;
    }

    /// What the next process reads, and what is on disk once it has made a commit of its own.
    private static String state(Path home) {
        try (Site site = new Site(home)) {
            Map<String, Object> tables = new TreeMap<>();
            for (String name : site.catalog.tables(Database.DEFAULT).keySet()) {
                tables.put(name, site.select(name));
            }
            site.commit(_ -> {});
            assertThat(contents(home.resolve("staging"))).isEmpty();
            assertThat(home.resolve("commits").toFile().list()).containsExactly("locks");
            return tables + " " + contents(home.resolve("fs"));
        }
    }
}
