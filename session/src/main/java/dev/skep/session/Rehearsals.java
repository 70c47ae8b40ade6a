package dev.skep.session;

import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.settings.Settings;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.ScratchCatalog;
import dev.skep.session.access.Authority;
import dev.skep.session.access.SessionAccess;
import dev.skep.session.check.Doubts;
import dev.skep.session.history.History;
import dev.skep.session.run.SessionState;
import dev.skep.session.settings.Configuration;
import dev.skep.session.settings.SiteFile;
import dev.skep.tables.Warehouse;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.FileSystems;
import dev.skep.tables.fs.FrozenFiles;
import dev.skep.tables.fs.LocalFileSystem;
import dev.skep.tables.fs.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/// A warehouse that is opened only to be read, for trying statements out. For one thread.
///
/// The real handlers run, but on a [ScratchCatalog] and [FrozenFiles], and with an executor that runs no plan.
public final class Rehearsals implements AutoCloseable {
    /// Stands in for `SKEP_HOME` wherever a handler needs a folder that it can write.
    private final Path scratch;

    private final Settings settings;
    private final Catalog real;
    private final FileSystems files;
    private final History history;
    private final MemoryBudget memory = new MemoryBudget(0);
    private final String user;

    private Stage stage;

    private record Stage(Catalog catalog, Warehouse warehouse, Authority authority, Doubts doubts) {}

    /// @param home `SKEP_HOME`, which need not exist
    /// @param given as for [Skep#open(Path, Map)]
    public static Rehearsals open(Path home, Map<String, String> given, String user) {
        Path folder = home.toAbsolutePath().normalize();
        Settings settings = Configuration.startingFrom(SiteFile.find(folder), given);
        Path scratch;
        try {
            scratch = Files.createTempDirectory("skep-check");
        } catch (IOException e) {
            throw FileErrors.of("create", "a temporary folder", e);
        }
        try {
            return new Rehearsals(folder, scratch, settings, user);
        } catch (RuntimeException e) {
            delete(scratch);
            throw e;
        }
    }

    private Rehearsals(Path home, Path scratch, Settings given, String user) {
        this.scratch = scratch;
        this.user = user;
        // Opening a metastore must not make a file in the home.
        this.real = Metastores.open(
                Files.exists(Metastores.embeddedFile(home)) && !Metastores.isShared(given) ? home : scratch, given);
        this.settings = Metastores.adapted(given, real);
        this.files = FileSystems.open(
                Files.isDirectory(home.resolve("fs")) ? home : scratch, SiteFile.hadoopFiles(home), settings);
        this.history = new History(scratch, settings);
        this.stage = newStage();
    }

    private Stage newStage() {
        Catalog catalog = new ScratchCatalog(real);
        FileSystem frozen = new FrozenFiles(files);
        return new Stage(
                catalog,
                Warehouse.forRehearsal(scratch, frozen, catalog, memory),
                new Authority(scratch, catalog, frozen, settings),
                new Doubts());
    }

    /// A session that sees what the earlier ones have defined.
    public Rehearsal start() {
        SessionAccess access = SessionAccess.unchecked(stage.authority, user);
        SessionState state = Skep.newState(access, settings, stage.catalog, stage.warehouse, history);
        Session session = new Session(
                state,
                new Turns(new Spool(scratch, 0), user),
                memory,
                (_, _, _, _) -> {},
                new FailureLog(scratch),
                history);
        return new Rehearsal(session, history, stage.doubts);
    }

    /// Forgets what has been defined. Close the sessions first.
    public void reset() {
        closeStage();
        stage = newStage();
    }

    private void closeStage() {
        stage.warehouse.close();
        stage.catalog.close();
    }

    @Override
    public void close() {
        closeStage();
        history.close();
        files.close();
        real.close();
        delete(scratch);
    }

    private static void delete(Path scratch) {
        LocalFileSystem.open(scratch).delete(Location.of(scratch));
    }
}
