package dev.skep.metastore.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.TypeParser;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Database;
import dev.skep.metastore.FolderSearch;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Partition;
import dev.skep.metastore.SessionCatalog;
import dev.skep.metastore.Skew;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.StoredFunction;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableFolder;
import dev.skep.metastore.TableSearch;
import dev.skep.metastore.ViewText;
import dev.skep.metastore.access.Documents;
import dev.skep.metastore.access.Principal;
import dev.skep.metastore.access.Privilege;
import dev.skep.metastore.access.TableGrant;
import dev.skep.metastore.rows.SqlCatalog;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCatalogTest {
    static final Owner OWNER = Owner.user("ann");
    static final Database SALES = new Database("sales", "Åland's", "/w/sales.db", null, OWNER, Map.of("k", "v"));

    @TempDir
    Path folder;

    SqlCatalog open() {
        return SqlCatalog.open(folder.resolve("odd ?name#.db"));
    }

    /// The same database, whatever it holds.
    Sql connect() {
        return new Sql(Sqlite.connector(folder.resolve("odd ?name#.db").toUri().toString(), "test", "OFF"), false);
    }

    /// What a user does to bring an older database up to date.
    void upgrade() {
        open().close();
    }

    static Table orders(String name) {
        Storage storage = new Storage(
                List.of(
                        new TableColumn("id", PrimitiveType.BIGINT, "注文"),
                        new TableColumn(
                                "lines", TypeParser.parse("array<struct<`a:b`:decimal(7,2),c:map<string,char(3)>>>"))),
                "/w/sales.db/" + name,
                new StorageFormat("serde", "in", "out", Map.of("field.delim", "\0")),
                new Bucketing(List.of("id"), List.of(new Bucketing.SortColumn("id", false)), 4),
                new Skew(
                        List.of("id", "lines"),
                        List.of(List.of("1", "a"), List.of("2", "b")),
                        true,
                        Map.of(List.of("2", "b"), "id=2/lines=b")));
        return Table.of("sales", name, OWNER, storage)
                .withPartitionKeys(
                        List.of(new TableColumn("day", PrimitiveType.STRING), new TableColumn("n", PrimitiveType.INT)))
                .withParameters(Map.of("comment", "it's"));
    }

    @Test
    void everythingStoredIsReadBackByAnotherConnection() {
        try (Catalog writer = open();
                Catalog reader = open()) {
            writer.createDatabase(SALES);
            writer.createTable(orders("parent"));
            var parent = new Constraint.Parent("sales", "parent", List.of("id", "day"));
            Table table = writer.createTable(orders("orders")
                    .withView(new ViewText("a", "b"))
                    .withConstraints(List.of(
                            new Constraint(
                                    "fk",
                                    Constraint.Kind.FOREIGN_KEY,
                                    List.of("id", "day"),
                                    null,
                                    parent,
                                    false,
                                    false,
                                    true),
                            new Constraint(
                                    "ck", Constraint.Kind.CHECK, List.of(), "id > 0", null, true, false, false))));
            Partition partition =
                    Partition.of(table, List.of("a/b=%41: é", "1")).withParameters(Map.of("numRows", "3"));
            writer.putPartitions(table, List.of(partition));

            assertThat(reader.database("SALES")).contains(SALES);
            assertThat(reader.table("Sales", "ORDERS")).contains(table);
            assertThat(reader.partitions(table)).containsExactly(partition);
        }
    }

    @Test
    void manyTablesAreReadTogetherAsOneByOne() {
        try (Catalog catalog = open()) {
            catalog.createDatabase(SALES);
            List<Table> tables = catalog.inTransaction(() -> IntStream.range(0, 600)
                    .mapToObj(i -> catalog.createTable(orders("t" + i)
                            .withParameters(Map.of("number", "" + i))
                            .withConstraints(
                                    i % 2 == 0
                                            ? List.of()
                                            : List.of(new Constraint(
                                                    "c" + i,
                                                    Constraint.Kind.CHECK,
                                                    List.of(),
                                                    "id > " + i,
                                                    null,
                                                    true,
                                                    false,
                                                    false)))))
                    .toList());
            List<String> names = Lists.concat(
                    List.of("absent"),
                    Lists.map(tables.reversed(), table -> "T" + table.name().substring(1)));

            assertThat(catalog.tables("SALES", names)).isEqualTo(tables.reversed());
        }
    }

    @Test
    void foldersAreFoundByWhenTheyCame() {
        try (Catalog catalog = open()) {
            catalog.createDatabase(SALES);
            Table old = catalog.createTable(orders("old"));
            Table grown = catalog.createTable(orders("grown"));
            catalog.putPartitions(grown, List.of(Partition.of(grown, List.of("x", "1"))));
            FolderSearch search = catalog.folderSearch().orElseThrow();
            long mark = search.mark();
            assertThat(search.since(mark)).isEmpty();

            catalog.putPartitions(grown, List.of(Partition.of(grown, List.of("x", "2"))));
            assertThat(search.since(mark))
                    .containsExactlyInAnyOrder(
                            new TableFolder(grown.id(), "sales.grown", "", grown.location()),
                            new TableFolder(grown.id(), "sales.grown", "day=x/n=2", grown.location() + "/day=x/n=2"));
            assertThat(search.count()).isEqualTo(4);
            assertThat(catalog.partitionsThrough("grown")).hasSize(2);
            assertThat(catalog.partitionsThrough(old.name())).isEmpty();
        }
    }

    @Test
    void parametersAreAddedChangedAndRemoved() {
        try (Catalog writer = open();
                Catalog reader = open()) {
            writer.createDatabase(SALES);
            Table table = writer.createTable(
                    orders("orders").withParameters(Map.of("same", "1", "changed", "2", "gone", "3")));
            assertThat(reader.reload(table)).contains(table);
            Table altered = table.withParameters(Map.of("same", "1", "changed", "4", "new", "5"));
            writer.alterTable(altered);
            assertThat(reader.reload(table)).contains(altered);
        }
    }

    @Test
    void aReaderNeverSeesAnOldState() {
        try (Catalog writer = open();
                Catalog reader = open()) {
            writer.createDatabase(SALES);
            Table table = writer.createTable(orders("orders"));
            assertThat(reader.partitionValues(table)).isEmpty();

            writer.putPartitions(table, List.of(Partition.of(table, List.of("x", "1"))));
            assertThat(reader.partitionValues(table)).containsExactly(List.of("x", "1"));

            Table renamed =
                    table.withName("sales", "sold").withStorage(table.storage().withLocation("/elsewhere"));
            writer.alterTable(renamed);
            assertThat(reader.table("sales", "orders")).isEmpty();
            assertThat(reader.reload(table)).contains(renamed);
            assertThat(reader.partitions(table).getFirst().storage().columns()).isEqualTo(table.columns());

            writer.dropTable(table);
            assertThat(reader.reload(table)).isEmpty();
        }
    }

    @Test
    void aFailedTransactionLeavesNothing() {
        try (Catalog catalog = open()) {
            catalog.createDatabase(SALES);
            assertThatThrownBy(() -> catalog.atomically(() -> {
                        catalog.createTable(orders("orders"));
                        catalog.requireTable("sales", "orders");
                        catalog.createTable(orders("orders"));
                    }))
                    .hasMessageContaining("already exists");
            assertThat(catalog.tables("sales")).isEmpty();

            Table other = catalog.createTable(orders("other"));
            assertThat(catalog.reload(other)).contains(other);
        }
    }

    @Test
    void manyPartitionsAreFoundByPrefixAndLeaveNoRowsBehind() {
        try (Catalog catalog = open()) {
            catalog.createDatabase(SALES);
            Table table = catalog.createTable(orders("orders"));
            List<Partition> partitions = IntStream.range(0, 5000)
                    .mapToObj(i -> Partition.of(table, List.of("d" + i / 10, Integer.toString(i % 10))))
                    .toList();
            catalog.putPartitions(table, partitions);

            assertThat(catalog.partitionsStartingWith(table, List.of("d1"))).isEqualTo(partitions.subList(10, 20));
            assertThat(catalog.partitions(table, Lists.map(partitions, Partition::values)))
                    .isEqualTo(partitions);
            catalog.dropPartitions(table, List.of(List.of("d1", "0"), List.of("none", "0")));
            assertThat(catalog.partitionValues(table)).hasSize(4999);
            catalog.dropTable(table);
        }
        try (Sql sql = connect()) {
            for (String name :
                    List.of("TBLS", "PARTITIONS", "SDS", "COLUMNS_V2", "SERDES", "SERDE_PARAMS", "SORT_COLS")) {
                assertThat(sql.list("SELECT 1 FROM " + name, row -> row.getInt(1)))
                        .as(name)
                        .isEmpty();
            }
        }
    }

    @Test
    void writersThatStartTogetherLoseNoChange() throws Exception {
        Callable<Void> writer = () -> {
            try (Catalog catalog = open()) {
                for (int i = 0; i < 10; i++) {
                    catalog.atomically(() -> {
                        if (catalog.database("sales").isEmpty()) {
                            catalog.createDatabase(SALES);
                        }
                        catalog.createTable(orders("t" + catalog.tables("sales").size()));
                    });
                }
            }
            return null;
        };
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            for (Future<Void> done : threads.invokeAll(Collections.nCopies(8, writer))) {
                done.get();
            }
        }
        try (Catalog catalog = open()) {
            assertThat(catalog.tables("sales")).hasSize(80);
        }
    }

    @Test
    void aNewerSchemaIsRefused() {
        open().close();
        try (Sql sql = connect()) {
            sql.update("UPDATE SKEP_VERSION SET SCHEMA_VERSION = 999");
        }
        assertThatThrownBy(this::open).hasMessageContaining("schema version 999");
    }

    @Test
    void temporaryTablesHideStoredOnesFromOneSessionOnly() {
        try (Catalog shared = open();
                Catalog session = new SessionCatalog(shared)) {
            shared.createDatabase(SALES);
            Table stored = session.createTable(orders("orders"));
            Table temporary = session.createTable(orders("orders").withTemporary(true));

            assertThat(session.table("sales", "orders")).contains(temporary);
            assertThat(shared.table("sales", "orders")).contains(stored);
            session.dropTable(temporary);
            assertThat(session.table("sales", "orders")).contains(stored);
        }
    }

    @Test
    void aRunningProcessStopsWhenANewerOneUpgrades() {
        try (Catalog catalog = open();
                Sql sql = connect()) {
            catalog.databaseNames();
            sql.update("UPDATE SKEP_VERSION SET SCHEMA_VERSION = 999");
            assertThatThrownBy(catalog::databaseNames).hasMessageContaining("schema version 999");
            assertThatThrownBy(() -> catalog.createDatabase(SALES)).hasMessageContaining("schema version 999");
        }
    }

    @Test
    void aDatabaseThatHiveMadeIsLeftUntouched() {
        try (Sql sql = connect()) {
            sql.update("CREATE TABLE \"TBLS\" (\"TBL_ID\" BIGINT)");
            sql.update("CREATE TABLE \"VERSION\" (\"VER_ID\" BIGINT)");
            assertThatThrownBy(this::open).hasMessageContaining("Hive made");
            assertThatThrownBy(this::upgrade).hasMessageContaining("Hive made");
            assertThat(sql.tableNames()).containsExactlyInAnyOrder("TBLS", "VERSION");
        }
    }

    /// The rows are those that the first release wrote, so they must not change with the code.
    void writeVersion1() {
        try (Sql sql = connect()) {
            Schema.migrate(sql, 1);
            Schema.statements("version-1-rows.sql").forEach(statement -> sql.update(statement));
        }
    }

    @Test
    void version1MigratesWholeWhenSeveralStartTogether() throws Exception {
        writeVersion1();
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<Object> done : threads.invokeAll(Collections.nCopies(4, Executors.callable(this::upgrade)))) {
                done.get();
            }
        }
        try (Catalog catalog = open();
                Sql sql = connect()) {
            assertThat(sql.tableNames()).containsExactlyInAnyOrderElementsOf(Schema.tables());
            assertThat(catalog.database("sales")).contains(SALES);
            Table table = catalog.requireTable("sales", "orders");
            Storage storage = table.storage();
            assertThat(table.columns()).containsExactly(new TableColumn("id", PrimitiveType.BIGINT, "注文"));
            assertThat(table.parameters()).isEqualTo(Map.of("comment", "it's"));
            assertThat(table.constraints()).extracting(Constraint::expression).containsExactly("id > 0");
            assertThat(storage.format()).isEqualTo(new StorageFormat("serde", "in", "out", Map.of("field.delim", ",")));
            assertThat(storage.bucketing()).isEqualTo(orders("orders").storage().bucketing());
            assertThat(storage.skew()).isEqualTo(new Skew(List.of("id"), List.of(List.of("7")), false));
            Partition partition = catalog.partition(table, List.of("a/b")).orElseThrow();
            assertThat(partition.location()).isEqualTo("skep:/w/orders/day=a%2Fb");
            assertThat(partition.parameters()).isEqualTo(Map.of("numRows", "3"));
            assertThat(catalog.function("sales", "f").orElseThrow().resources())
                    .containsExactly(new StoredFunction.Resource(StoredFunction.Kind.JAR, "file:/f.jar"));
            assertThat(catalog.createTable(orders("later")).id()).isGreaterThanOrEqualTo(10);
        }
    }

    @Test
    void version2KeepsItsUsersAndGainsDocuments() {
        writeVersion1();
        try (Sql sql = connect()) {
            Schema.migrate(sql, 2);
            sql.update("INSERT INTO SKEP_USERS VALUES ('ann', 900, 'hash', 1)");
            assertThat(sql.tableNames()).doesNotContain("SKEP_DOCUMENTS");
        }
        upgrade();
        String large = "😀 '\0".repeat(50_000);
        try (Catalog catalog = open()) {
            assertThat(catalog.table("sales", "orders")).isPresent();
            assertThat(catalog.access().account("ann")).isPresent();
            Documents documents = catalog.access().documents();
            documents.put("ann", "saved", "b", "first");
            documents.put("ann", "saved", "b", large);
            documents.put("ann", "saved", "B", "capital");
            documents.put("bob", "saved", "b", "his");
        }
        try (Catalog catalog = open()) {
            Documents documents = catalog.access().documents();
            assertThat(documents.all("ann", "saved")).containsExactly("capital", large);
            assertThat(documents.remove("ann", "saved", "B")).isTrue();
            assertThat(documents.keys("ann", "saved")).containsExactly("b");
            catalog.access().removeAccount("ann");
            assertThat(documents.get("ann", "saved", "b")).isEmpty();
            assertThat(documents.get("bob", "saved", "b")).contains("his");
        }
    }

    @Test
    void aSearchPagesTheTablesThatItsViewersOwnOrWereGranted() {
        try (Catalog catalog = open()) {
            catalog.createDatabase(SALES);
            catalog.createTable(orders("a_b").withOwner(Owner.user("Ann")));
            catalog.createTable(orders("axb").withOwner(new Owner("ann", Owner.Kind.ROLE)));
            Table granted = catalog.createTable(orders("c").withOwner(Owner.user("bob")));
            catalog.access().put(new TableGrant(granted.id(), Principal.PUBLIC, Privilege.INSERT, "bob", false, 0));
            Function<TableSearch, List<String>> names =
                    search -> Lists.map(catalog.search(search).orElseThrow(), TableSearch.Match::name);
            assertThat(names.apply(new TableSearch(null, "", null, 1, 5))).containsExactly("axb", "c");
            assertThat(names.apply(new TableSearch("sales", "_", null, 0, 5))).containsExactly("a_b");
            assertThat(names.apply(new TableSearch("other", "", null, 0, 5))).isEmpty();
            assertThat(names.apply(new TableSearch(null, "", Set.of(Principal.user("ann"), Principal.PUBLIC), 0, 5)))
                    .containsExactly("a_b", "c");
        }
    }

    @Test
    void namesInAnyScriptAreToldApartExactly() {
        List<String> names = List.of("e", "é", "E", "e ", "ß", "ss", "订单", "😀", "😁", "طلب", "\0", "\uFDD0" + "0");
        try (Catalog writer = open();
                Catalog reader = open()) {
            writer.createDatabase(SALES);
            Map<String, String> parameters = new TreeMap<>();
            names.forEach(name -> parameters.put(name, name.repeat(70_000)));
            Table table = writer.createTable(orders("заказы😀").withParameters(parameters));
            writer.createTable(orders("заказы😁"));
            writer.putPartitions(table, Lists.map(names, name -> Partition.of(table, List.of(name, name))));

            assertThat(reader.table("sales", "ЗАКАЗЫ😀")).contains(table);
            for (String name : names) {
                assertThat(reader.partitionsStartingWith(table, List.of(name)))
                        .extracting(Partition::values)
                        .containsExactly(List.of(name, name));
            }
        }
    }

    @Test
    void theJoinsOfHivesAdministratorsWork() {
        try (Catalog catalog = open();
                Sql sql = connect()) {
            catalog.createDatabase(SALES);
            Table table = catalog.createTable(orders("orders"));
            catalog.putPartitions(
                    table, List.of(Partition.of(table, List.of("x", "1")).withParameters(Map.of("numRows", "3"))));
            String query = """
                SELECT "DBS"."NAME", "CTLG_NAME", "TBL_NAME", "TBL_TYPE", "SLIB", "COLUMN_NAME", "TYPE_NAME", "COMMENT",
                  "PKEY_NAME", "PART_NAME", "PARAM_VALUE", "RETENTION", "TBLS"."LAST_ACCESS_TIME"
                FROM "DBS" JOIN "TBLS" USING ("DB_ID") JOIN "SDS" USING ("SD_ID") JOIN "SERDES" USING ("SERDE_ID")
                  JOIN "CDS" USING ("CD_ID") JOIN "COLUMNS_V2" USING ("CD_ID") JOIN "PARTITION_KEYS" USING ("TBL_ID", "INTEGER_IDX")
                  JOIN "PARTITIONS" USING ("TBL_ID") JOIN "PARTITION_PARAMS" USING ("PART_ID")
                WHERE "INTEGER_IDX" = 0""";
            for (String spelling : List.of(query, query.replace("\"", ""))) {
                assertThat(sql.list(spelling, row -> Arrays.toString(row.values())))
                        .containsExactly(
                                "[sales, hive, orders, MANAGED_TABLE, serde, id, bigint, 注文, day, day=x/n=1, 3, 0, 0]");
            }
        }
    }

    @Test
    void readersOfOneCatalogDoNotWaitForItsWriter() {
        try (Catalog catalog = open()) {
            catalog.createDatabase(SALES);
            catalog.atomically(() -> {
                catalog.createTable(orders("orders"));
                assertThat(CompletableFuture.supplyAsync(() -> catalog.table("sales", "orders"))
                                .join())
                        .isEmpty();
            });
            assertThat(catalog.table("sales", "orders")).isPresent();
        }
    }

    @Test
    void keptAnswersAreNeverMixedWithNewerOnes() {
        try (SqlCatalog reader = open();
                Catalog writer = open()) {
            writer.createDatabase(SALES);
            reader.asOfNow(() -> {
                assertThat(reader.tables("sales")).isEmpty();
                writer.createTable(orders("orders"));
                assertThat(reader.tables("sales")).isEmpty();
                List<Integer> counts = reader.access()
                        .reading(() -> List.of(
                                reader.tables("sales").size(),
                                reader.summaries(null).size()));
                assertThat(counts).containsExactly(1, 1);
                reader.createTable(orders("own"));
                assertThat(reader.tables("sales")).hasSize(2);
                return true;
            });
        }
    }

    @Test
    void rowsAreCopiedBothWays() {
        try (SqlCatalog source = SqlCatalog.inMemory();
                SqlCatalog middle = open();
                SqlCatalog end = SqlCatalog.inMemory()) {
            source.createDatabase(SALES);
            Table table = source.createTable(orders("orders"));
            source.putPartitions(table, List.of(Partition.of(table, List.of("x", "1"))));
            middle.createDatabase(SALES);
            Table replaced = middle.createTable(orders("replaced"));
            assertThat(middle.reload(replaced)).contains(replaced);

            middle.replaceRowsWith(source);
            end.replaceRowsWith(middle);
            assertThat(middle.foreignHome(table)).isEmpty();
            for (Catalog copy : List.of(middle, end)) {
                assertThat(copy.tables("sales")).containsOnlyKeys("orders");
                assertThat(copy.table("sales", "orders")).contains(table);
                assertThat(copy.partitions(table)).isEqualTo(source.partitions(table));

                assertThat(copy.createTable(orders("later")).id()).isGreaterThan(table.id());
            }
        }
    }
}
