package dev.skep.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Environment;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.settings.Settings;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.session.ResultListener;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.settings.SiteFile;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.FileSystems;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.journal.CommitLog;
import dev.skep.tables.layout.TableFiles;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What Skep must do on every remote store. Each subclass starts a real one, once, and the warehouse lies on it.
@Tag("peers")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class StoreContract {
    Path folder;
    Skep skep;
    Session session;
    FileSystems files;
    Location root;

    /// Starts the store, and returns its `core-site.xml`, with `fs.defaultFS`.
    abstract Map<String, String> start() throws Exception;

    abstract void stop();

    @BeforeAll
    void open(@TempDir Path temporary) throws Exception {
        folder = temporary;
        Server.resolveOnlyLoopback();
        Map<String, String> site = new HashMap<>(start());
        site.put("hadoop.tmp.dir", folder.resolve("tmp").toString());
        StringBuilder xml = new StringBuilder("<configuration>");
        site.forEach((key, value) ->
                xml.append("<property><name>%s</name><value>%s</value></property>".formatted(key, value)));
        Path home = folder.resolve("home");
        Files.writeString(
                Files.createDirectories(home.resolve("conf")).resolve("core-site.xml"), xml + "</configuration>");
        root = Location.parse(site.get("fs.defaultFS"));
        skep = Skep.open(home, Map.of());
        session = skep.openSession();
        files = FileSystems.open(home, SiteFile.hadoopFiles(home), Settings.DEFAULTS);
    }

    @AfterAll
    void close() {
        try {
            if (files != null) {
                session.close();
                skep.close();
                files.close();
            }
        } finally {
            stop();
        }
    }

    List<String> sql(String statement) {
        return rows(session, statement);
    }

    static List<String> rows(Session session, String statement) {
        List<String> rows = new ArrayList<>();
        ValueFormatter formatter = new ValueFormatter(session.zone());
        session.execute(statement, new ResultListener() {
            private List<Field> columns = List.of();

            @Override
            public void columns(List<Field> given) {
                columns = given;
            }

            @Override
            public void rows(Batch batch) {
                for (int row = 0; row < batch.size(); row++) {
                    List<String> values = new ArrayList<>();
                    for (int i = 0; i < columns.size(); i++) {
                        values.add(formatter.format(columns.get(i).type(), batch.flat(i), row));
                    }
                    rows.add(String.join(" ", values));
                }
            }
        });
        return rows;
    }

    void write(String path, String text) {
        files.makeFolders(root.resolve(path).parent());
        files.replace(root.resolve(path), out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /// The files in and below a folder, hidden ones too, each as `path=text`.
    List<String> contents(String path) {
        List<String> found = new ArrayList<>();
        for (FileStatus entry : files.list(root.resolve(path))) {
            if (entry.folder()) {
                contents(entry.location().path()).forEach(below -> found.add(entry.name() + "/" + below));
            } else {
                try (OpenFile file = files.open(entry)) {
                    found.add(
                            entry.name() + "=" + new String(file.read(0, (int) file.length()), StandardCharsets.UTF_8));
                }
            }
        }
        return found;
    }

    @Test
    void readsArchivesAndAddedFiles() {
        try (Session own = skep.openSession()) {
            own.set("hive.archive.enabled", "true");
            rows(own, "CREATE TABLE packed (bird STRING) PARTITIONED BY (y INT) LOCATION '/packed'");
            rows(own, "INSERT INTO packed VALUES ('tern', 1)");
            rows(own, "dfs -test -r /packed/y=1/000000_0");
            rows(own, "ADD FILE " + own.get("fs.defaultFS").orElseThrow() + "/packed/y=1/000000_0#birds");
            rows(own, "ALTER TABLE packed ARCHIVE PARTITION (y = 1)");
            assertThat(rows(own, "SELECT TRANSFORM(bird) USING 'cat birds -' AS (bird) FROM packed"))
                    .containsExactly("tern", "tern");
            rows(own, "ALTER TABLE packed UNARCHIVE PARTITION (y = 1)");
            assertThat(rows(own, "dfs -cat /packed/y=1/000000_0")).containsExactly("tern");
            rows(own, "DROP TABLE packed PURGE");
        }
    }

    @Test
    void keepsPartitionedTablesInTheWarehouse() {
        sql("CREATE TABLE trips (id INT) PARTITIONED BY (port STRING)");
        sql("INSERT INTO trips VALUES (1, 'a/b'), (2, 'Ö %20+'), (3, 'c')");
        sql("INSERT INTO trips VALUES (4, 'c')");
        assertThat(contents("/user/hive/warehouse/trips"))
                .containsExactly(
                        "port=a%2Fb/000000_0=1\n",
                        "port=c/000000_0=3\n", "port=c/000000_0_copy_1=4\n", "port=Ö %2520+/000000_0=2\n");
        sql("ALTER TABLE trips RENAME TO voyages");
        sql("INSERT OVERWRITE TABLE voyages PARTITION (port = 'c') SELECT sum(id) FROM voyages");
        sql("ALTER TABLE voyages DROP PARTITION (port = 'a/b') PURGE");
        assertThat(sql("SELECT * FROM voyages")).containsExactly("10 c", "2 Ö %20+");
        sql("DROP TABLE voyages");
        assertThat(contents("/user/hive/warehouse/voyages")).isEmpty();
        assertThat(contents("/user/hive/warehouse"))
                .anyMatch(file -> file.matches("\\.skep-trash-.*/voyages/port=c/000000_0=10\n"));
    }

    @Test
    void bringsTablesBackFromTheTrash() {
        sql("CREATE DATABASE slips LOCATION '/slips'");
        sql("CREATE TABLE slips.t PARTITIONED BY (p) AS SELECT 1 AS id, 'a' AS p");
        sql("INSERT OVERWRITE TABLE slips.t VALUES (2, 'a'), (3, 'b')");
        sql("INSERT INTO slips.t VALUES (4, 'a')");
        sql("DROP TABLE slips.t");
        sql("UNDROP TABLE slips.t");
        assertThat(sql("SELECT sum(id) FROM slips.t")).containsExactly("9");
        sql("RESTORE TABLE slips.t");
        assertThat(sql("SELECT * FROM slips.t")).containsExactly("1 a", "4 a");
        assertThat(sql("SHOW PARTITIONS slips.t")).containsExactly("p=a");
    }

    @Test
    void isBackedUpAndRestoredElsewhere() throws IOException {
        Path home = folder.resolve("small");
        Files.copy(
                skep.home().resolve("conf/core-site.xml"),
                Files.createDirectories(home.resolve("conf")).resolve("core-site.xml"));
        try (Skep small = Skep.open(home, Map.of("hive.metastore.warehouse.dir", "/small"));
                Session old = small.openSession()) {
            rows(old, "CREATE TABLE t PARTITIONED BY (p) AS SELECT 1 AS id, 'a' AS p");
            small.backups(_ -> {}).backUp(folder.resolve("backup"), false);
        }
        Files.delete(home.resolve("metastore.db"));
        try (Skep restored = Skep.open(home, Map.of("hive.metastore.warehouse.dir", "/restored"));
                Session fresh = restored.openSession()) {
            restored.backups(_ -> {}).restore(folder.resolve("backup"));
            assertThat(rows(fresh, "SELECT * FROM t")).containsExactly("1 a");
        }
        assertThat(contents("/restored")).containsExactly("t/p=a/000000_0=1\n");
    }

    @Test
    void expiresTheTrash() {
        write("/expiry/t/f", "1\n");
        sql("CREATE DATABASE expiry LOCATION '/expiry'");
        sql("CREATE TABLE expiry.t (id INT)");
        sql("TRUNCATE TABLE expiry.t");
        sql("ALTER TABLE expiry.t RENAME TO expiry.renamed");
        assertThat(contents("/expiry")).singleElement().asString().startsWith("renamed/.skep-trash-");
        try (Session other = skep.openSession()) {
            other.set("skep.trash.days", "0");
            rows(other, "CREATE DATABASE tidy");
        }
        assertThat(contents("/expiry")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TEXTFILE", "ORC", "PARQUET"})
    void readsFilesOfManyRanges(String format) {
        String numbers =
                "(SELECT n, md5(CAST(n AS STRING)) AS s, hash(md5(CAST(-n AS STRING))) AS h FROM (SELECT posexplode(split(space(99999), ' ')) AS (n, x)) p)";
        sql("CREATE TABLE big_" + format + " STORED AS " + format + " LOCATION '/big/" + format + "' AS SELECT * FROM "
                + numbers + " t");
        assertThat(files.list(root.resolve("/big/" + format)).getFirst().length())
                .isGreaterThan(1 << 20);
        String totals = "SELECT count(*), sum(n), sum(hash(s)), sum(h) FROM ";
        assertThat(sql(totals + "big_" + format)).isEqualTo(sql(totals + numbers + " t"));
    }

    @Test
    void findsPartitionsAndFilesThatOthersBring() {
        write("/brought/y=1/m=1/f", "1\n");
        write("/brought/y=1/m=2/f", "2\n");
        write("/brought/y=2/m=1/f", "3\n");
        sql("CREATE EXTERNAL TABLE brought (id INT) PARTITIONED BY (y INT, m INT) LOCATION '" + root + "brought'");
        sql("MSCK REPAIR TABLE brought");
        assertThat(sql("SELECT * FROM brought")).containsExactly("1 1 1", "2 1 2", "3 2 1");
        write("/brought/y=2/m=1/f", "4\n");
        assertThat(sql("SELECT sum(id) FROM brought")).containsExactly("7");
    }

    @Test
    void loadsAndExportsAcrossFileSystems() throws IOException {
        Path local = Files.writeString(folder.resolve("local.txt"), "1\n");
        write("/inbox/a.txt", "2\n");
        write("/inbox/b.txt", "3\n");
        sql("CREATE TABLE loaded (id INT)");
        sql("CREATE TABLE here (id INT) LOCATION 'skep:/here'");
        sql("LOAD DATA LOCAL INPATH '" + local + "' INTO TABLE loaded");
        sql("LOAD DATA INPATH '/inbox/a*' INTO TABLE loaded");
        sql("LOAD DATA INPATH '/inbox/b.txt' INTO TABLE here");
        assertThat(TableFiles.under(files, root.resolve("/inbox"))).isEmpty();
        sql(
                "INSERT OVERWRITE DIRECTORY '/out' SELECT sum(id) FROM (SELECT id FROM loaded UNION ALL SELECT id FROM here) u");
        assertThat(contents("/out")).containsExactly("000000_0=6\n");
    }

    @Test
    void runsShellCommands() throws IOException {
        Path local = Files.writeString(folder.resolve("put.txt"), "one\n");
        sql("dfs -mkdir -p /shell/a");
        sql("dfs -put " + local + " /shell/a");
        sql("dfs -put -f " + local + " /shell/a");
        sql("dfs -cp /shell/a /shell/b");
        sql("dfs -mv /shell/b/put.txt /shell/moved.txt");
        sql("dfs -rm -r -skipTrash /shell/a /shell/b");
        assertThat(sql("dfs -ls /shell")).hasSize(2).last().asString().matches("-r.* 4 .* /shell/moved.txt");
        assertThat(sql("dfs -cat /shell/*.txt")).containsExactly("one");
        sql("dfs -get /shell/moved.txt " + folder);
        assertThat(folder.resolve("moved.txt")).hasContent("one");
        assertThatThrownBy(() -> sql("dfs -put " + local + " /shell/moved.txt")).hasMessageContaining("File exists");
        assertThatThrownBy(() -> sql("dfs -rm -r /")).hasMessageContaining("Refusing");
        assertThatThrownBy(() -> sql("INSERT OVERWRITE DIRECTORY '/' SELECT 1")).hasMessageContaining("Refusing");
    }

    @Test
    void keepsTheOldFileWhenItsReplacementFails() {
        write("/replaced/f", "old");
        assertThatThrownBy(() -> files.replace(root.resolve("/replaced/f"), out -> {
                    out.write('n');
                    throw new IOException("The source went away");
                }))
                .hasMessageContaining("The source went away");
        assertThat(contents("/replaced")).containsExactly("f=old");
    }

    /// The old and the new file have one name and one length, so nothing but the journal tells them apart.
    @ParameterizedTest
    @ValueSource(strings = {"/t/f", "/t/sub", "/new"})
    void undoesACommitWhoseProcessDiesWhileMoving(String fatal) {
        String base = "/crash" + fatal.replace('/', '-');
        write(base + "/t/f", "old");
        write(base + "/t/sub/a", "a");
        write(base + "/t/sub/b", "b");
        write(base + "/new", "new");
        Location table = root.resolve(base + "/t");
        Path home = folder.resolve(base.substring(1));
        StatementContext context = new StatementContext(
                Environment.of(Settings.DEFAULTS, "tester", "default"), new MemoryBudget(1 << 20), message -> {
                    throw new AssertionError(message);
                });
        try (Catalog catalog = SqlCatalog.inMemory()) {
            try (CommitLog log = CommitLog.open(home, dyingAt(root.resolve(base + fatal)), catalog)) {
                assertThatThrownBy(() -> log.write(List.of(table), context, transaction -> {
                            transaction.remove(files.list(table), false);
                            transaction.publish(files.status(root.resolve(base + "/new")), table.child("f"));
                        }))
                        .hasMessage("dead");
            }
            try (CommitLog log = CommitLog.open(home, files, catalog)) {
                log.tidy(context);
            }
        }
        assertThat(contents(table.path())).containsExactly("f=old", "sub/a=a", "sub/b=b");
    }

    /// Does nothing more once it has begun to move `fatal`. An object store is left half way through that move.
    private FileSystem dyingAt(Location fatal) {
        AtomicBoolean dead = new AtomicBoolean();
        return (FileSystem) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {FileSystem.class}, (_, method, arguments) -> {
                    if (method.getName().equals("rename") && arguments[0].equals(fatal) && !dead.getAndSet(true)) {
                        moveHalfWay(files.status(fatal), (Location) arguments[1]);
                    }
                    if (dead.get()) {
                        throw new SkepException(ErrorCode.FILE_SYSTEM, "dead");
                    }
                    try {
                        return method.invoke(files, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private void moveHalfWay(FileStatus entry, Location to) {
        if (!to.isObjectStore()) {
            files.rename(entry.location(), to);
        } else if (entry.folder()) {
            List<FileStatus> inside = files.list(entry.location());
            inside.forEach(file -> files.copy(file, to.child(file.name())));
            files.delete(inside.getFirst().location());
        } else {
            files.copy(entry, to);
        }
    }
}
