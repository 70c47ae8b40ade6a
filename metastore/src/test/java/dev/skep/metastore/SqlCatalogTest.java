package dev.skep.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.TypeParser;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCatalogTest {
    private static final Owner OWNER = Owner.user("ann");
    private static final Database SALES =
            new Database("sales", "Åland's", "/w/sales.db", null, OWNER, Map.of("k", "v"));

    @TempDir
    Path folder;

    private SqlCatalog open() {
        return SqlCatalog.open(folder.resolve("odd ?name#.db"));
    }

    private static Table orders(String name) {
        Storage storage = new Storage(
                List.of(
                        new TableColumn("id", PrimitiveType.BIGINT, "注文"),
                        new TableColumn(
                                "lines", TypeParser.parse("array<struct<`a:b`:decimal(7,2),c:map<string,char(3)>>>"))),
                "/w/sales.db/" + name,
                new StorageFormat("serde", "in", "out", Map.of("field.delim", "\0")),
                new Bucketing(List.of("id"), List.of(new Bucketing.SortColumn("id", false)), 4),
                new Skew(List.of("id", "lines"), List.of(List.of("1", "a"), List.of("2", "b")), true));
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
        try (Sql sql = Sqlite.open(folder.resolve("odd ?name#.db"))) {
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
        try (Sql sql = Sqlite.open(folder.resolve("odd ?name#.db"))) {
            sql.update("UPDATE SKEP_VERSION SET SCHEMA_VERSION = 999");
            sql.commit();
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
}
