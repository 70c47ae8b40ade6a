package dev.skep.session;

import dev.skep.core.Environment;
import dev.skep.core.StatementContext;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.settings.Settings;
import dev.skep.core.settings.SkepSettings;
import dev.skep.engine.LocalExecutor;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.SessionCatalog;
import dev.skep.session.access.Authority;
import dev.skep.session.access.Permissions;
import dev.skep.session.access.PrivateFiles;
import dev.skep.session.access.SessionAccess;
import dev.skep.session.access.Users;
import dev.skep.session.acid.AutoCompactor;
import dev.skep.session.backup.Backups;
import dev.skep.session.cluster.EngineChoice;
import dev.skep.session.cluster.InProcessStages;
import dev.skep.session.cluster.SparkAccess;
import dev.skep.session.ddl.Databases;
import dev.skep.session.history.History;
import dev.skep.session.history.SysSchema;
import dev.skep.session.metadata.BuiltInCatalog;
import dev.skep.session.metadata.InformationSchema;
import dev.skep.session.run.Execution;
import dev.skep.session.run.SessionState;
import dev.skep.session.settings.Configuration;
import dev.skep.session.settings.SiteFile;
import dev.skep.tables.Warehouse;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.FileSystems;
import dev.skep.tables.layout.AvroTables;
import dev.skep.tables.layout.SparkTables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A warehouse, opened within this process. Thread-safe, and other processes may have the same one open.
///
/// ```java
/// try (Skep skep = Skep.open(home, Map.of()); Session session = skep.openSession()) {
///     session.query("SELECT name FROM boats WHERE id > ?", 7).forEach(System.out::println);
/// }
/// ```
public final class Skep implements AutoCloseable {
    private final Path home;
    private final Settings settings;
    private final Catalog catalog;
    private final MemoryBudget memory;
    private final FileSystems files;
    private final Warehouse warehouse;
    private final Authority authority;
    private final AutoCompactor compactor = new AutoCompactor(this::runInBackground);
    private final History history;
    private final InProcessStages inProcess;
    private final SparkAccess spark;
    private final Spool spool;
    private boolean closed;

    /// Stands between a warehouse and its files and metastore. Tests put faults there.
    interface Interposer {
        <T> T around(Class<T> type, T real);
    }

    private Skep(Path home, Settings given, Catalog opened, @Nullable Interposer interposer) {
        this.home = home;

        this.spark = new SparkAccess(home);
        this.settings = Metastores.adapted(given, opened);
        this.history = new History(home, settings);
        this.spool = new Spool(home.resolve("spill"), settings.get(SkepSettings.SPOOL_SIZE));
        this.memory = new MemoryBudget(settings.get(SkepSettings.MEMORY_LIMIT));
        this.inProcess = new InProcessStages(home, memory);
        this.catalog = interposer == null ? opened : interposer.around(Catalog.class, opened);
        this.files = FileSystems.open(home, SiteFile.hadoopFiles(home), settings);
        this.warehouse = new Warehouse(
                home, interposer == null ? files : interposer.around(FileSystem.class, files), catalog, memory);
        this.authority = new Authority(home, catalog, files, settings);
    }

    public static Skep open(Path home) {
        return open(home, Map.of());
    }

    /// @param home the folder of the metastore, logs and Skep's own file system; made if it is missing
    /// @param settings what every session starts with; they win over `hive-site.xml`
    public static Skep open(Path home, Map<String, String> settings) {
        return open(home, settings, null);
    }

    static Skep open(Path home, Map<String, String> settings, @Nullable Interposer interposer) {
        Path folder = home.toAbsolutePath().normalize();
        PrivateFiles.prepareHome(folder);
        Settings initial = Configuration.startingFrom(SiteFile.find(folder), settings);
        Catalog catalog = Metastores.open(folder, initial);
        try {
            return new Skep(folder, initial, catalog, interposer);
        } catch (RuntimeException e) {
            catalog.close();
            throw e;
        }
    }

    /// A session of the user who runs this process.
    public Session openSession() {
        return openSession(System.getProperty("user.name"));
    }

    /// A session that may do everything, under this name. It is for those who can read `SKEP_HOME` anyway.
    public Session openSession(String user) {
        return openSession(SessionAccess.unchecked(authority, user));
    }

    /// A session that may do only what `user` has been granted. The caller has made sure that it is them.
    public Session openCheckedSession(String user) {
        return openSession(SessionAccess.checked(authority, user));
    }

    /// What `user` may do now, with all of their roles.
    public Permissions permissions(String user) {
        return authority.permissions(user);
    }

    /// `SKEP_HOME`.
    public Path home() {
        return home;
    }

    /// What every session starts with.
    public Settings settings() {
        return settings;
    }

    /// What runs and has run in all processes of this home.
    public History history() {
        return history;
    }

    /// Where results wait for their readers.
    public Spool spool() {
        return spool;
    }

    /// The bytes that statements and the column cache may hold together, and what each holds now.
    public record MemoryUse(long limit, long operators, long cache) {}

    public MemoryUse memoryUse() {
        long cache = warehouse.cache().bytes() + warehouse.cache().derived().bytes();
        return new MemoryUse(memory.limit(), Math.max(0, memory.reserved() - cache), cache);
    }

    public Users users() {
        return authority.users();
    }

    AutoCompactor compactor() {
        return compactor;
    }

    private void runInBackground(AutoCompactor.Job job, Consumer<Execution> work) {
        SessionAccess access = job.checked()
                ? SessionAccess.checked(authority, job.user())
                : SessionAccess.unchecked(authority, job.user());
        try (Session session = openSession(access, new Settings(job.settings()))) {
            session.runUnrecorded(work);
        }
    }

    /// @param messages takes warnings
    public Backups backups(Consumer<String> messages) {
        Environment environment = Environment.of(settings, System.getProperty("user.name"), Database.DEFAULT);
        return new Backups(home, catalog, warehouse, new StatementContext(environment, memory, messages));
    }

    private Session openSession(SessionAccess access) {
        return openSession(access, settings);
    }

    static SessionState newState(
            SessionAccess access, Settings initial, Catalog catalog, Warehouse warehouse, History history) {
        String user = access.user();
        Configuration configuration = new Configuration(initial, access::isRestricted);
        FileSystem configured = warehouse.files().configuredBy(configuration::settings);
        FileSystem sessionFiles = access.isChecked() ? configured.guardedBy(access) : configured;
        SessionCatalog sessionCatalog = new BuiltInCatalog(
                catalog,
                table -> new AvroTables(sessionFiles, configuration.settings(), user)
                        .described(SparkTables.described(table)),
                List.of(new InformationSchema(), new SysSchema(history, access)),
                history::scratchFile);
        if (access.isChecked()) {
            sessionCatalog.guardWith(access);
        }
        SessionState state = new SessionState(
                access, sessionCatalog, warehouse.forSession(sessionCatalog, sessionFiles), configuration);
        Databases.ensureDefault(state);
        return state;
    }

    private Session openSession(SessionAccess access, Settings initial) {
        SessionState state = newState(access, initial, catalog, warehouse, history);
        state.warehouse()
                .onWritten(written -> compactor.consider(new AutoCompactor.Job(
                        written.table(),
                        written.values(),
                        access.user(),
                        access.isChecked(),
                        Map.copyOf(written.settings().values()))));
        return new Session(
                state,
                new Turns(spool, access.user()),
                memory,
                new EngineChoice(
                        spark,
                        state.warehouse(),
                        home,
                        inProcess.before(
                                new LocalExecutor(state.warehouse(), home.resolve("spill")), state.warehouse())),
                new FailureLog(home.resolve("logs")),
                history);
    }

    /// The metastore's file or address.
    public String metastoreLocation() {
        return catalog.location();
    }

    /// Close the sessions first. A second call only waits for the first.
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        DetachedCompactions.start(home, settings, compactor.close());
        spark.close();
        inProcess.close();
        history.close();
        warehouse.close();
        files.close();
        catalog.close();
    }
}
