package dev.skep.session;

import static dev.skep.session.Team.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.engine.Profile;
import dev.skep.plan.PlanCodec;
import dev.skep.stages.InProcessCluster;
import dev.skep.stages.StagedExecutor;
import dev.skep.stages.TaskRunner;
import dev.skep.stages.cluster.Cluster;
import dev.skep.stages.cluster.Monitor;
import dev.skep.stages.cluster.Shuffle;
import dev.skep.stages.cluster.Slice;
import dev.skep.stages.cluster.Stage;
import dev.skep.stages.cluster.Task;
import dev.skep.tables.layout.FileSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Stages on a cluster within the process, over tables of many files: the choices that they make, and that attempts
/// which die, run twice or lose their blocks change no result.
class StagesTest {
    private static final int FILES = 6;
    private static final int ROWS = 3000;
    private static final int SEEDS = Integer.getInteger("skep.test.seeds", 3);

    private static final List<String> QUERIES = List.of("""
            SELECT hive, count(*), sum(bees), max(note), collect_list(id) FROM visits GROUP BY hive;
            SELECT count(DISTINCT hive), count(DISTINCT note), sum(bees), percentile(bees, 0.5) FROM visits;
            SELECT day, count(DISTINCT hive), avg(DISTINCT bees), min(id) FROM visits GROUP BY day;
            SELECT day, note, grouping__id, sum(bees) FROM visits GROUP BY CUBE (day, note);
            SELECT v.id, h.name FROM visits v JOIN hives h ON v.hive = h.id AND v.bees > h.yard;
            SELECT v.id, h.name FROM visits v LEFT JOIN hives h ON v.hive = h.id AND h.yard < 5;
            SELECT v.id, h.name FROM visits v RIGHT JOIN hives h ON v.hive = h.id;
            SELECT v.id, h.name FROM visits v FULL JOIN hives h ON v.hive <=> h.id;
            SELECT h.id, count(v.id) FROM hives h LEFT JOIN visits v ON v.hive = h.id GROUP BY h.id;
            SELECT v.hive, count(*) FROM visits v FULL JOIN hives h ON v.hive = h.id + 100 GROUP BY v.hive;
            SELECT h.id, count(*) FROM visits v LEFT JOIN hives h ON v.hive + 100 = h.id GROUP BY h.id;
            SELECT h.id, count(v.id) FROM hives h LEFT JOIN visits v ON v.id < h.yard - 3 GROUP BY h.id;
            SELECT a.id, b.id FROM hives a FULL JOIN hives b ON a.id < b.yard - 7;
            SELECT id FROM hives h WHERE EXISTS (SELECT 1 FROM visits v WHERE v.hive = h.id AND v.bees > 90);
            SELECT id FROM hives h WHERE NOT EXISTS (SELECT 1 FROM visits v WHERE v.id > h.id * 20);
            SELECT id, hive IN (SELECT id FROM hives WHERE yard > 2), hive IN (SELECT nullif(id, 7) FROM hives) FROM visits;
            SELECT id FROM hives WHERE id NOT IN (SELECT hive FROM visits WHERE bees < 50 AND hive IS NOT NULL);
            SELECT id, (hive, day) IN (SELECT id, nullif(yard, 3) FROM hives) FROM visits;
            SELECT id, (SELECT name FROM hives h WHERE h.id = v.hive) FROM visits v;
            SELECT a.id, b.id, c.id FROM visits a JOIN visits b ON a.id = b.bees JOIN visits c ON c.id = a.id AND c.day <> b.day;
            SELECT id, row_number() OVER (PARTITION BY hive ORDER BY day), sum(bees) OVER (ORDER BY id) FROM visits;
            SELECT hive FROM visits INTERSECT ALL SELECT yard FROM hives;
            SELECT hive FROM visits EXCEPT SELECT id FROM hives WHERE yard = 1 UNION ALL SELECT count(*) FROM hives;
            WITH t AS (SELECT hive, sum(bees) AS s FROM visits GROUP BY hive) SELECT a.*, b.hive FROM t a JOIN t b ON a.s = b.s;
            SELECT id, note FROM visits ORDER BY note DESC NULLS LAST, array(day, hive);
            SELECT id FROM visits ORDER BY bees DESC LIMIT 40 OFFSET 7;
            SELECT id FROM visits WHERE day = 2 LIMIT 100 OFFSET 50;
            SELECT hive, id FROM visits DISTRIBUTE BY hive SORT BY day, id;
            SELECT TRANSFORM (day) USING 'uniq -c' AS (line) FROM (SELECT day FROM visits DISTRIBUTE BY day SORT BY day) t;
            SELECT count(*), count(DISTINCT id), count(DISTINCT u) FROM (SELECT id, uuid() AS u FROM visits ORDER BY u) t;
            SELECT sum(n), sum(s) FROM (SELECT count(*) n, sum(id) s FROM visits GROUP BY floor(rand() * 50)) t;
            SELECT count(DISTINCT t) FROM (SELECT id, max(current_timestamp()) AS t FROM visits GROUP BY id) s""".split(";\n", -1));

    private static Path home;
    private static Skep skep;
    private static Session local;

    @BeforeAll
    static void createTables(@TempDir Path folder) {
        home = folder;
        skep = Skep.open(home, Map.of("hive.compactor.initiator.on", "false"));
        local = skep.openSession();
        run(local, """
                CREATE TABLE visits (id INT, hive INT, day INT, bees INT, note STRING) STORED AS PARQUET;
                CREATE TABLE hives (id INT, yard INT, name STRING)""");
        for (int file = 0; file < FILES; file++) {
            String numbers =
                    "(SELECT n * %d + %d AS n FROM (SELECT posexplode(split(space(%%d), ' ')) AS (n, blank)) t) s"
                            .formatted(FILES, file);
            // Most visits are to one hive.
            run(local, """
                    INSERT INTO visits SELECT n, if(n % 5 < 3, 7, nullif(n % 251, 0)), n % 7, n * 31 % 97, nullif(concat('note ', n % 13), 'note 0')
                    FROM\s""" + numbers.formatted(ROWS / FILES - 1));
            run(
                    local,
                    "INSERT INTO hives SELECT nullif(n, 9), n % 10, concat('hive ', n) FROM " + numbers.formatted(33));
        }
    }

    @AfterAll
    static void close() {
        local.close();
        skep.close();
    }

    private static Session staged(int slots, String broadcastSize, int seed) {
        Session session = skep.openSession();
        run(session, "SET skep.stages.task.min.size=64; SET skep.stages.file.min.size=1");
        session.set("skep.debug.stages", Integer.toString(slots));
        session.set("skep.stages.broadcast.size", broadcastSize);
        session.set("skep.debug.stages.faults", Integer.toString(seed));
        return session;
    }

    @Test
    void queriesSurviveFaults() {
        for (int seed = 1; seed <= SEEDS; seed++) {
            try (Session session = staged(2 + seed % 3, seed % 3 == 0 ? "1m" : "16", seed)) {
                session.set("skep.debug.spill", Boolean.toString(seed % 4 == 3));
                for (String query : QUERIES) {
                    boolean ordered = query.matches("(?s)SELECT id.* FROM visits (ORDER|WHERE day).*");
                    assertThat(ordered ? TextResult.of(session, query) : run(session, query))
                            .as("seed %d: %s", seed, query)
                            .isEqualTo(ordered ? TextResult.of(local, query) : run(local, query));
                }
            }
        }
    }

    private static List<List<String>> writeAndRead(Session session, String database) {
        run(session, "CREATE DATABASE " + database + "; USE " + database + ";" + """
                CREATE TABLE plain AS SELECT * FROM default.visits ORDER BY id DESC;
                CREATE TABLE parts (id INT, bees INT) PARTITIONED BY (day INT) CLUSTERED BY (bees) SORTED BY (id) INTO 3 BUCKETS;
                CREATE TABLE skewed (id INT) PARTITIONED BY (busy BOOLEAN);
                CREATE TABLE acid (k BIGINT DEFAULT surrogate_key(), id INT, bees INT) PARTITIONED BY (odd INT)
                  CLUSTERED BY (id) INTO 4 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
                CREATE TABLE flat (id INT, bees INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
                FROM default.visits
                  INSERT INTO parts SELECT id, bees, day
                  INSERT INTO skewed SELECT id, hive <=> 7 OR id > 500
                  INSERT INTO flat SELECT id, bees;
                INSERT INTO acid (id, bees, odd) SELECT id, bees, id % 2 FROM default.visits;
                UPDATE acid SET bees = -bees WHERE id % 3 = 0;
                DELETE FROM flat WHERE bees < 20;
                MERGE INTO flat f USING default.visits v ON f.id = v.id
                  WHEN MATCHED AND v.day = 1 THEN DELETE
                  WHEN MATCHED AND v.day = 2 THEN UPDATE SET bees = 1000
                  WHEN NOT MATCHED THEN INSERT VALUES (v.id, 0);
                ALTER TABLE flat COMPACT 'minor' AND WAIT;
                DELETE FROM flat WHERE id % 11 = 0;
                ALTER TABLE flat COMPACT 'major' AND WAIT;
                ALTER TABLE acid PARTITION (odd = 1) COMPACT 'major' AND WAIT;
                DELETE FROM flat WHERE id % 13 = 0""");
        return Lists.map(
                List.of(
                        "SELECT * FROM %s.plain",
                        "SELECT *, regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0) FROM %s.parts",
                        "SELECT * FROM %s.skewed ORDER BY id",
                        "SELECT id, bees, odd, regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0) FROM %s.acid ORDER BY id",
                        "SELECT count(DISTINCT k), count(DISTINCT odd, ROW__ID) FROM %s.acid",
                        "SELECT * FROM %s.flat ORDER BY id"),
                query -> TextResult.of(local, query.replace("%s", database)));
    }

    @Test
    void writesSurviveFaults() {
        try (Session plain = skep.openSession()) {
            List<List<String>> expected = writeAndRead(plain, "w");
            for (int seed = 1; seed <= SEEDS; seed++) {
                try (Session session = staged(2 + seed % 3, "16", seed)) {
                    assertThat(writeAndRead(session, "w" + seed))
                            .as("seed %d", seed)
                            .isEqualTo(expected);
                    assertThat(run(local, "SELECT DISTINCT INPUT__FILE__NAME FROM w" + seed + ".plain"))
                            .hasSizeGreaterThan(1);
                }
            }
        }
        assertThat(Team.tree(home)).noneMatch(path -> path.contains(".skep-staging"));
    }

    private static String analyzed(String broadcastSize, String query) {
        try (Session session = staged(4, broadcastSize, 0)) {
            return String.join("\n", TextResult.of(session, "EXPLAIN ANALYZE " + query));
        }
    }

    @Test
    void measuredSizesChooseTheJoin() {
        String join = "SELECT v.id, h.name FROM visits v JOIN hives h ON v.hive = h.id";
        assertThat(analyzed("1m", join)).contains("(broadcast)").doesNotContain("shuffled");
        assertThat(analyzed("1k", join)).contains("with skewed keys split").doesNotContain("(broadcast)");
    }

    @Test
    void aJoinsKeysFilterAnEarlierStage() {
        assertThat(analyzed("16", "SELECT v.bees, h.name FROM visits v JOIN hives h ON v.id = h.id WHERE h.yard = 3"))
                .containsPattern("filtered by the keys of stage 1.*; 21 rows and");
    }

    @Test
    void anAggregateKeepsThePartitionsOfItsJoin() {
        String query =
                "SELECT a.id, collect_set(b.note) FROM visits a JOIN visits b ON a.id = b.id AND a.day = 1 + b.bees - b.bees GROUP BY a.id, a.day";
        assertThat(analyzed("16", query)).contains("(shuffled)").doesNotContain("partial_");
        assertThat(analyzed("1m", query)).contains("partial_");
    }

    @Test
    void aScriptRunsInSeveralTasksAfterDistributeBy() {
        assertThat(
                        analyzed(
                                "16",
                                "SELECT TRANSFORM (hive, id) USING 'cat' FROM (SELECT * FROM visits DISTRIBUTE BY hive SORT BY id) t"))
                .containsPattern("Stage 2: [2-9] tasks, to the result.*\n  Transform");
    }

    @Test
    void explainShowsStagesAndTheRowsOfAllTasks() {
        String query = "SELECT day, count(*) FROM visits WHERE id < 1000 GROUP BY day";
        assertThat(analyzed("16", query))
                .containsPattern("Filter id < 1000  \\[1,000 rows")
                .containsPattern("Stage 1: 4 tasks.* ms of CPU");
        try (Session session = staged(4, "16", 0)) {
            assertThat(TextResult.of(session, "EXPLAIN " + query))
                    .contains("Stage 1: 4 tasks, into 16 partitions by the hash of day");
        }
    }

    @Test
    void oneMessageCountsTheUnparsedFieldsOfAllTasks() {
        run(
                local,
                "CREATE TABLE words LIKE hives; INSERT INTO words SELECT * FROM hives; INSERT INTO words SELECT * FROM hives");
        run(local, "CREATE EXTERNAL TABLE misread (a INT, b INT, c INT) LOCATION '/user/hive/warehouse/words'");
        try (Session session = staged(4, "16", 0)) {
            TextResult result = new TextResult(session.zone());
            session.execute("SELECT max(c) FROM misread", result);
            assertThat(Lists.filter(result.messages(), message -> message.contains("did not parse")))
                    .singleElement()
                    .asString()
                    .contains("408 fields", "000000_0,");
        }
    }

    /// Runs a query, and shows `before` each stage. Returns the number of rows.
    private static long watched(String query, BiConsumer<Stage, StatementContext> before) {
        try (Session session = staged(4, "16", 0);
                TaskRunner runner = new TaskRunner(64 << 20, home.resolve("spill"))) {
            return session.call(execution -> {
                Cluster real = new InProcessCluster(runner, 4, null);
                Cluster cluster = new Cluster() {
                    @Override
                    public int slots() {
                        return real.slots();
                    }

                    @Override
                    public Shuffle run(Stage stage, Monitor monitor) {
                        before.accept(stage, execution.context());
                        return real.run(stage, monitor);
                    }

                    @Override
                    public List<byte[]> fetch(Slice slice, Monitor monitor) {
                        return real.fetch(slice, monitor);
                    }
                };
                AtomicLong rows = new AtomicLong();
                new StagedExecutor(cluster, execution.warehouse(), home, List.of())
                        .execute(
                                execution.optimize(execution.plan(query)),
                                execution.context(),
                                new Profile(),
                                batch -> rows.addAndGet(batch.size()));
                return rows.get();
            });
        }
    }

    @Test
    void tasksFollowFilesThatAreReplacedMeanwhile() {
        run(local, "CREATE TABLE replaced AS SELECT * FROM visits");
        assertThat(watched(
                        "SELECT * FROM replaced",
                        (_, _) -> run(local, "INSERT OVERWRITE TABLE replaced SELECT * FROM visits LIMIT 1")))
                .isEqualTo(ROWS);
    }

    @Test
    void progressGrowsAndACancelStopsTheNextStage() {
        List<Double> progress = new ArrayList<>();
        assertThatThrownBy(() -> watched("SELECT * FROM visits ORDER BY note", (_, context) -> {
                    progress.add(context.progress());
                    if (progress.size() == 2) {
                        context.cancel();
                    }
                }))
                .hasMessageContaining("cancelled");
        assertThat(progress).hasSize(2).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aPartitionMostlyKeepsItsAffinityWhenOthersArePruned() {
        run(
                local,
                "CREATE TABLE spread PARTITIONED BY (part) AS SELECT id, concat('p', 100 + id % 200, '_') AS part FROM visits");
        List<Map<String, Integer>> affinities = new ArrayList<>();
        for (String condition : List.of("true", "part > 'p150'")) {
            Map<String, Integer> own = new HashMap<>();
            watched("SELECT sum(id) FROM spread WHERE " + condition, (stage, _) -> {
                for (Task task : stage.tasks()) {
                    PlanCodec.deserialize(task.work(), Object.class, part -> {
                        if (part instanceof FileSet.Folder folder) {
                            own.put(folder.partitionValues().getFirst(), task.affinity());
                        }
                        return part;
                    });
                }
            });
            affinities.add(own);
        }
        Map<String, Integer> pruned = affinities.getLast();
        assertThat(pruned).hasSize(150);
        assertThat(Lists.filter(pruned.entrySet(), affinities.getFirst().entrySet()::contains))
                .hasSizeGreaterThan(120);
    }
}
