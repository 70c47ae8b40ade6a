package dev.skep.session.metastore;

import static dev.skep.session.metastore.Statements.assertRefused;
import static dev.skep.session.metastore.Statements.rows;
import static dev.skep.session.metastore.Statements.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.settings.Settings;
import dev.skep.hivemetastore.client.HiveCatalog;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.metastore.rows.MetastoreCopy;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.metastore.rows.Witnesses.Witness;
import dev.skep.session.Metastores;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.testkit.Peer;
import dev.skep.testkit.Relay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.hive.metastore.api.AbortTxnRequest;
import org.apache.hadoop.hive.metastore.api.AllocateTableWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.CommitTxnRequest;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.OpenTxnRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.hadoop.hive.metastore.api.TxnToWriteId;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Skep and a real Hive, on one warehouse, through Hive's own metastore service.
@Tag("peers")
class HiveMetastoreTest {
    @TempDir
    static Path folder;

    private static Peer hive;
    private static Client client;
    private static Skep skep;
    private static Session session;

    @BeforeAll
    static void start() throws TException {
        hive = Peer.start("metastore", folder.resolve("warehouse").toString());
        TSocket socket = new TSocket("127.0.0.1", hive.port());
        socket.open();
        client = new Client(new TBinaryProtocol(socket));
        skep = Skep.open(folder.resolve("home"), at(hive.port()));
        session = skep.openSession();
    }

    @AfterAll
    static void stop() {
        session.close();
        skep.close();
        client.getInputProtocol().getTransport().close();
        hive.close();
    }

    private static Map<String, String> at(int port) {
        return Map.of("hive.metastore.uris", "thrift://127.0.0.1:" + port);
    }

    private static void inHive(String... statements) {
        List.of(statements).forEach(hive::ask);
    }

    private static void assertBothSee(String query, String... expected) {
        assertThat(rows(session, query)).as("Skep: " + query).containsExactlyInAnyOrder(expected);
        assertThat(hive.ask(query)).as("Hive: " + query).containsExactlyInAnyOrder(expected);
    }

    @Test
    void readsWhatHiveMade() {
        inHive(
                "CREATE DATABASE theirs",
                "CREATE TABLE theirs.text (id INT, name STRING)",
                "INSERT INTO theirs.text VALUES (1, 'Åsa'), (2, NULL)",
                "CREATE TABLE theirs.orc (id INT) PARTITIONED BY (day STRING, n INT) STORED AS ORC",
                "INSERT INTO theirs.orc VALUES (1, 'a.b/c', 1), (2, 'a-b', 1), (3, 'a-b', 2)",
                "CREATE TABLE theirs.parquet STORED AS PARQUET AS SELECT * FROM theirs.text",
                "CREATE VIEW theirs.named AS SELECT upper(name) AS name, day FROM theirs.parquet JOIN theirs.orc USING (id) WHERE name IS NOT NULL");
        assertThat(rows(session, "SHOW TABLES IN theirs")).containsExactly("named", "orc", "parquet", "text");
        assertThat(rows(session, "SELECT * FROM theirs.text")).containsExactly("1\tÅsa", "2\tNULL");
        assertThat(rows(session, "SELECT * FROM theirs.named")).containsExactly("ÅSA\ta.b/c");
        assertThat(rows(session, "SELECT id FROM theirs.orc WHERE day = 'a-b'")).containsExactly("2", "3");
        assertThat(rows(session, "SELECT id FROM theirs.orc WHERE day = 'a.b/c'"))
                .containsExactly("1");
        assertThat(rows(session, "SELECT id FROM theirs.orc WHERE n = 1")).containsExactlyInAnyOrder("1", "2");
        assertRefused(session, "SELECT * FROM theirs.txet").hasMessageContaining("Table not found");
        assertRefused(session, "SELECT * FROM nowhere.t").hasMessageContaining("Table not found");
    }

    @Test
    void grantsAreKeptBesideTheirTables() {
        run(
                session,
                "CREATE DATABASE guarded",
                "CREATE TABLE guarded.t AS SELECT 1 AS a",
                "CREATE TABLE guarded.other (a INT)",
                "GRANT SELECT ON guarded.t TO USER gus");
        try (Session gus = skep.openCheckedSession("gus")) {
            assertThat(rows(gus, "SHOW TABLES IN guarded")).containsExactly("t");
            assertThat(rows(gus, "SELECT * FROM guarded.t")).containsExactly("1");
            assertRefused(gus, "SELECT * FROM guarded.other").hasMessageContaining("Permission denied");
            run(
                    gus,
                    "CREATE DATABASE of_gus",
                    "CREATE TABLE of_gus.t AS SELECT * FROM guarded.t",
                    "DROP DATABASE of_gus CASCADE");
            run(session, "DROP TABLE guarded.t", "CREATE TABLE guarded.t (a INT)");
            assertRefused(gus, "SELECT * FROM guarded.t").hasMessageContaining("Permission denied");
        }
    }

    @Test
    void hiveReadsWhatSkepMade() {
        run(
                session,
                "CREATE DATABASE ours",
                "CREATE TABLE ours.t (id INT NOT NULL, name STRING DEFAULT 'x' COMMENT '名前') PARTITIONED BY (day STRING) STORED AS ORC",
                "INSERT INTO ours.t VALUES (1, 'a', 'x/y'), (2, 'b', 'z'), (3, 'c', 'gone')",
                "ALTER TABLE ours.t DROP PARTITION (day = 'gone')",
                "ALTER TABLE ours.t PARTITION (day = 'z') RENAME TO PARTITION (day = 'w')",
                "ALTER TABLE ours.t ADD COLUMNS (extra INT)",
                "ALTER TABLE ours.t RENAME TO ours.u",
                "ALTER TABLE ours.u ADD CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE",
                "CREATE TABLE ours.made STORED AS PARQUET AS SELECT id FROM ours.u",
                "CREATE VIEW ours.v AS SELECT id FROM ours.made WHERE id > 1",
                "CREATE TEMPORARY TABLE ours.brief AS SELECT 1");
        assertBothSee("SELECT * FROM ours.u", "1\ta\tNULL\tx/y", "2\tb\tNULL\tw");
        assertBothSee("SELECT * FROM ours.v", "2");
        run(session, "SET hive.metastore.disallow.incompatible.col.type.changes=false");
        // The metastore refuses this change of type, after the column's constraints have been dropped.
        assertRefused(session, "ALTER TABLE ours.u CHANGE name renamed INT").hasMessageContaining("refused");
        assertThat(rows(session, "DESCRIBE FORMATTED ours.u").toString()).contains("Default Constraints");
        assertRefused(session, "INSERT INTO ours.u VALUES (NULL, 'a', 1, 'w')").hasMessageContaining("NULL");
        assertRefused(session, "CREATE TABLE ours.hidden (id INT) LOCATION 'skep:/data'")
                .hasMessageContaining("Hive cannot open");

        run(session, "ALTER TABLE ours.u DROP CONSTRAINT pk", "DROP TABLE ours.u", "UNDROP TABLE ours.u");
        assertBothSee("SELECT id FROM ours.u", "1", "2");
        run(session, "DROP DATABASE ours CASCADE");
        assertThat(hive.ask("SHOW DATABASES")).doesNotContain("ours");
    }

    @Test
    void hivesCountsStayRight() throws TException {
        inHive(
                "CREATE TABLE counted (id INT)",
                "INSERT INTO counted VALUES (1)",
                "CREATE TABLE counted_parts (id INT) PARTITIONED BY (p INT)",
                "INSERT INTO counted_parts PARTITION (p = 1) VALUES (1)");
        assertThat(client.get_partition_by_name("default", "counted_parts", "p=1")
                        .getParameters())
                .containsKey(Parameters.ACCURATE);
        run(
                session,
                "INSERT INTO counted VALUES (7)",
                "INSERT INTO counted_parts VALUES (7, 1)",
                "ANALYZE TABLE counted COMPUTE STATISTICS FOR COLUMNS",
                "CREATE TABLE counted_new (id INT)",
                "INSERT INTO counted_new VALUES (7), (1)");
        assertThat(client.get_partition_by_name("default", "counted_parts", "p=1")
                        .getParameters())
                .doesNotContainKey(Parameters.ACCURATE);
        for (String table : List.of("counted", "counted_new")) {
            assertThat(hive.ask("SHOW TBLPROPERTIES " + table).toString()).doesNotContain("BASIC_STATS");
        }
        assertBothSee("SELECT count(*), max(id) FROM counted", "2\t7");
        assertBothSee("SELECT count(*) FROM counted_parts", "2");
    }

    @Test
    void aWriteWaitsForHivesLock() throws Exception {
        run(session, "CREATE TABLE locked (id INT)");
        LockComponent reading = new LockComponent(LockType.SHARED_READ, LockLevel.TABLE, "default");
        reading.setTablename("locked");
        reading.setOperationType(DataOperationType.SELECT);
        long lock =
                client.lock(new LockRequest(List.of(reading), "reader", "host")).getLockid();
        ShowLocksRequest all = new ShowLocksRequest();
        try (Session other = skep.openSession()) {
            run(other, "SET hive.lock.numretries=0");
            assertRefused(other, "INSERT INTO locked VALUES (1)").hasMessageContaining("lock");
            assertThat(client.show_locks(all).getLocks()).hasSize(1);

            run(other, "SET hive.lock.numretries=100");
            CompletableFuture<Void> insert =
                    CompletableFuture.runAsync(() -> run(other, "INSERT INTO locked VALUES (2)"));
            while (client.show_locks(all).getLocksSize() < 2 && !insert.isDone()) {
                Thread.sleep(20);
            }
            assertThat(rows(session, "SELECT * FROM locked")).isEmpty();
            client.unlock(new UnlockRequest(lock));
            insert.get();
        }
        assertThat(rows(session, "SELECT * FROM locked")).containsExactly("2");
        assertThat(client.show_locks(all).getLocks()).isEmpty();
    }

    /// Opens a transaction for it.
    private static TxnToWriteId allocateWriteId(String table) throws TException {
        AllocateTableWriteIdsRequest request = new AllocateTableWriteIdsRequest("default", table);
        request.setTxnIds(
                client.open_txns(new OpenTxnRequest(1, "writer", "host")).getTxn_ids());
        return client.allocate_table_write_ids(request).getTxnToWriteIds().getFirst();
    }

    /// Starts a write as Hive does, and leaves its file in the table's folder.
    private static long startWrite(String table, String row) throws TException, IOException {
        TxnToWriteId write = allocateWriteId(table);
        long id = write.getWriteId();
        Path delta = folder.resolve("warehouse").resolve(table).resolve("delta_%07d_%07d_0000".formatted(id, id));
        Files.writeString(Files.createDirectories(delta).resolve("000000_0"), row + "\n");
        return write.getTxnId();
    }

    @Test
    void hiveAndSkepAgreeOnEachOthersAcidFolders() throws TException {
        String columns = " (id INT, name STRING) PARTITIONED BY (p INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC";
        String transactional = " TBLPROPERTIES ('transactional'='true', 'orc.stripe.row.count'='5000')";
        String location = " LOCATION '" + folder.resolve("warehouse/both").toUri() + "'";
        String query =
                "SELECT ROW__ID.writeid, ROW__ID.bucketid, ROW__ID.rowid, id, name FROM both_ways WHERE id % 5000 < 6";
        String count = "SELECT count(*), sum(id) FROM both_ways WHERE name <> ''";
        inHive("CREATE TABLE both_ways" + columns + location + transactional);
        try (Skep embedded = Skep.open(folder.resolve("acid"), Map.of("hive.compactor.initiator.on", "false"));
                Session own = embedded.openSession()) {
            run(
                    own,
                    "CREATE TABLE both_ways" + columns + location,
                    "INSERT INTO both_ways VALUES (-1, 'original', 1), (-2, 'original', 1), (-3, 'original', 1)",
                    "INSERT INTO both_ways VALUES (-4, 'original', 1), (-5, 'original', 1), (-6, 'original', 1)",
                    "ALTER TABLE both_ways SET" + transactional,
                    "INSERT INTO both_ways SELECT pos, 'new', 1 FROM (SELECT posexplode(split(space(29999), ' '))) s",
                    "DELETE FROM both_ways WHERE id % 3 = 0",
                    "MERGE INTO both_ways t USING (SELECT explode(array(-4, 1, 3, 25001)) AS id) s ON t.id = s.id"
                            + " WHEN MATCHED THEN UPDATE SET name = 'merged' WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'added', 1)");
            inHive("ALTER TABLE both_ways ADD PARTITION (p = 1)", "SET hive.compute.query.using.stats=false");
            for (int write = 0; write < 3; write++) {
                client.commit_txn(
                        new CommitTxnRequest(allocateWriteId("both_ways").getTxnId()));
            }
            String[] expected = rows(own, query).toArray(String[]::new);
            assertThat(expected).hasSize(29);
            for (String compaction : List.of("minor", "major")) {
                assertThat(hive.ask(query))
                        .as("before a %s compaction", compaction)
                        .containsExactlyInAnyOrder(expected);
                run(own, "ALTER TABLE both_ways COMPACT '" + compaction + "'");
            }
            assertBothSee(query, expected);

            inHive("UPDATE both_ways SET name = 'hive' WHERE id IN (-1, 2, 25001)");
            List<String> updated = hive.ask(query);
            assertThat(Lists.filter(updated, row -> row.endsWith("hive"))).hasSize(3);
            assertThat(rows(session, query)).containsExactlyInAnyOrderElementsOf(updated);
            assertThat(rows(own, query)).containsExactlyInAnyOrderElementsOf(updated);
            run(
                    own,
                    "CREATE EXTERNAL TABLE pointed (id INT, name STRING) STORED AS ORC LOCATION '"
                            + folder.resolve("warehouse/both/p=1").toUri() + "'");
            assertBothSee(
                    count, rows(own, count.replace("both_ways", "pointed")).getFirst());
        }
        inHive("DROP TABLE both_ways", "SET hive.compute.query.using.stats=true");
    }

    @Test
    void transactionalTablesAreReadAtTheirSnapshotAndCopied() throws Exception {
        inHive(
                "CREATE TABLE acid (id INT, name STRING) STORED AS ORC TBLPROPERTIES ('transactional'='true')",
                "INSERT INTO acid VALUES (1, 'a'), (2, 'b')",
                "DELETE FROM acid WHERE id = 1",
                "CREATE TABLE appended (id INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')",
                "CREATE TABLE passing (id INT)");
        client.abort_txn(new AbortTxnRequest(startWrite("appended", "1")));
        long open = startWrite("appended", "2");
        client.commit_txn(new CommitTxnRequest(startWrite("appended", "3")));
        assertBothSee("SELECT * FROM acid", "2\tb");
        assertBothSee("SELECT * FROM appended", "3");
        for (String statement : List.of(
                "INSERT INTO acid VALUES (3, 'c')",
                "UPDATE acid SET name = 'x'",
                "DELETE FROM acid",
                "TRUNCATE TABLE appended",
                "DROP TABLE appended",
                "ALTER TABLE acid RENAME TO other",
                "ALTER TABLE passing SET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')",
                "CREATE TABLE refused (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')")) {
            assertRefused(session, statement).hasMessageContaining("ransaction");
        }

        Path home = folder.resolve("retired");
        try (Skep retired = Skep.open(home);
                Session own = retired.openSession()) {
            assertThat(copyTo(home).skipped()).isEmpty();
            assertThat(rows(own, "SELECT * FROM appended")).containsExactly("3");

            client.commit_txn(new CommitTxnRequest(open));
            client.abort_txn(new AbortTxnRequest(startWrite("appended", "4")));
            assertThat(rows(session, "SELECT * FROM appended")).containsExactly("2", "3");
            assertThat(rows(own, "SELECT * FROM appended")).containsExactly("3");
            assertRefused(own, "INSERT INTO appended VALUES (5)").hasMessageContaining("since it was copied");
            inHive("DROP TABLE passing");
            run(own, "UPDATE acid SET name = 'c'", "CREATE TABLE later (id INT) LOCATION '/later'");

            MetastoreCopy.Outcome again = copyTo(home);
            assertThat(again.skipped()).singleElement().asString().startsWith("default.acid");
            assertThat(rows(own, "SHOW TABLES")).contains("later").doesNotContain("passing");
            run(own, "INSERT INTO appended VALUES (5)");
            assertThat(rows(own, "SELECT * FROM appended")).containsExactly("2", "3", "5");
            assertThat(rows(own, "SELECT * FROM acid")).containsExactly("2\tc");
        }
    }

    private static MetastoreCopy.Outcome copyTo(Path home) {
        try (Catalog source = HiveCatalog.open(new Settings(at(hive.port())), SqlCatalog.inMemory());
                SqlCatalog target = Metastores.openOwn(home, Settings.DEFAULTS)) {
            return MetastoreCopy.definitions(source, target, false, _ -> {});
        }
    }

    @Test
    void otherTableFormatsAreListedAndRefusedByName() {
        inHive("CREATE EXTERNAL TABLE ice (id INT) TBLPROPERTIES ('table_type'='ICEBERG')");
        assertThat(rows(session, "SHOW TABLES")).contains("ice");
        for (String statement : List.of(
                "SELECT * FROM ice",
                "INSERT INTO ice VALUES (1)",
                "DROP TABLE ice",
                "ALTER TABLE ice SET TBLPROPERTIES ('table_type'='')")) {
            assertRefused(session, statement).hasMessageContaining("Iceberg");
        }
    }

    @Test
    void aFolderThatThisHostLacksIsNotAnEmptyTable() throws IOException {
        inHive("CREATE TABLE distant (id INT)");
        Files.delete(folder.resolve("warehouse/distant"));
        assertRefused(session, "SELECT * FROM distant").hasMessageContaining("fs.defaultFS");
    }

    @Test
    void theNextAddressTakesOver() throws IOException {
        try (Relay first = new Relay(hive.port());
                Relay second = new Relay(hive.port());
                Skep other = Skep.open(
                        folder.resolve("other"),
                        Map.of(
                                "hive.metastore.uris",
                                "thrift://127.0.0.1:" + first.port() + ", thrift://127.0.0.1:" + second.port()));
                Session own = other.openSession()) {
            run(own, "CREATE TABLE failover (id INT)");
            first.cut();
            run(own, "INSERT INTO failover VALUES (1)");
            second.cut();
            assertRefused(own, "SELECT * FROM failover").hasMessageContaining("No Hive metastore answers");
            first.mend();
            assertThat(rows(own, "SELECT * FROM failover")).containsExactly("1");
        }
    }

    @Test
    void aFailedTransactionIsTakenBackAndAKilledOneIsRecognized() {
        run(session, "CREATE TABLE undone (id INT) PARTITIONED BY (p INT)", "ALTER TABLE undone ADD PARTITION (p = 1)");
        SqlCatalog own = SqlCatalog.inMemory();
        try (Catalog catalog = HiveCatalog.open(new Settings(at(hive.port())), own)) {
            Table table = catalog.requireTable("default", "undone");
            assertThatThrownBy(() -> catalog.atomically(() -> {
                        catalog.markCommit("failed");
                        catalog.putPartitions(table, List.of(Partition.of(table, List.of("2"))));
                        catalog.dropTable(table);
                        catalog.requireCurrent(table);
                    }))
                    .hasMessageContaining("dropped");
            assertThat(catalog.hasCommit("failed")).isFalse();
            assertThat(rows(session, "SHOW PARTITIONS undone")).containsExactly("p=1");

            // An Error passes every handler, as death does.
            Table restored = catalog.requireTable("default", "undone");
            assertThatThrownBy(() -> catalog.atomically(() -> {
                        catalog.markCommit("arrived");
                        catalog.putPartitions(restored, List.of(Partition.of(restored, List.of("3"))));
                        throw new InternalError();
                    }))
                    .isInstanceOf(InternalError.class);
            own.witnesses().put("never sent", new Witness("default", "undone", "p=4", true));
            assertThat(catalog.hasCommit("arrived")).isTrue();
            assertThat(catalog.hasCommit("never sent")).isFalse();
        }
    }
}
