package dev.skep.bench.server;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/// What `scripts/bench metastore` asks of a metastore, in the calls that Spark and Trino make. Every answer's size is
/// checked, and every step is timed from its first call, so a cache has to earn its keep.
final class MetastoreWork {
    static final int BATCH = 1_000;

    private static final String DATABASE = "bench";
    private static final String TABLE = "events";
    private static final int SHOPS = 100;
    private static final int COLUMNS = 10;
    private static final int LISTINGS = 3;
    private static final int NARROW_FILTERS = 50;
    private static final int WIDE_FILTERS = 10;
    private static final short ALL = -1;
    private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);

    private interface Step {
        /// Returns the number of partitions that it dealt with.
        int run(int turn) throws TException;
    }

    private final ThriftHiveMetastore.Client client;
    private final int count;
    private final Map<String, Double> seconds = new LinkedHashMap<>();

    private MetastoreWork(ThriftHiveMetastore.Client client, int count) {
        this.client = client;
        this.count = count;
    }

    /// The seconds of each step; null if nothing listens on the port yet.
    static @Nullable Map<String, Double> runIfListening(int port, int count) throws TException {
        try (TSocket socket = new TSocket(
                TConfiguration.custom().setMaxMessageSize(Integer.MAX_VALUE).build(), "127.0.0.1", port)) {
            try {
                socket.open();
            } catch (TTransportException _) {
                return null;
            }
            return new MetastoreWork(new ThriftHiveMetastore.Client(new TBinaryProtocol(socket)), count).run();
        }
    }

    private Map<String, Double> run() throws TException {
        create();
        int days = count / SHOPS;
        int span = days / WIDE_FILTERS;
        time("Add, 1,000 a call", count / BATCH, BATCH, this::add);
        time(
                "List names, 3 times",
                LISTINGS,
                count,
                _ -> client.get_partition_names(DATABASE, TABLE, ALL).size());
        time(
                "List all in one call, 3 times",
                LISTINGS,
                count,
                _ -> client.get_partitions(DATABASE, TABLE, ALL).size());
        List<String> names = client.get_partition_names(DATABASE, TABLE, ALL);
        time(
                "List all by name, 1,000 a call",
                count / BATCH,
                BATCH,
                turn -> client.get_partitions_by_names(DATABASE, TABLE, names.subList(turn * BATCH, (turn + 1) * BATCH))
                        .size());
        time(
                "Filter for one day, 50 times",
                NARROW_FILTERS,
                SHOPS,
                turn -> filter("day = \"" + day(turn * days / NARROW_FILTERS) + "\""));
        time("Filter for one shop, 50 times", NARROW_FILTERS, days, turn -> filter("shop = " + turn));
        time(
                "Filter for a tenth of the days, 10 times",
                WIDE_FILTERS,
                span * SHOPS,
                turn -> filter("day >= \"" + day(turn * span) + "\" and day < \"" + day((turn + 1) * span) + "\""));
        seconds.put(
                "All",
                seconds.values().stream().mapToDouble(Double::doubleValue).sum());
        return seconds;
    }

    private void create() throws TException {
        Database database = new Database();
        database.setName(DATABASE);
        client.create_database(database);
        Table table = new Table();
        table.setDbName(DATABASE);
        table.setTableName(TABLE);
        table.setTableType("EXTERNAL_TABLE");
        table.setParameters(Map.of("EXTERNAL", "TRUE"));
        table.setSd(storage());
        table.setPartitionKeys(List.of(new FieldSchema("day", "string", null), new FieldSchema("shop", "int", null)));
        client.create_table(table);
    }

    private int add(int turn) throws TException {
        StorageDescriptor storage = storage();
        List<Partition> partitions = IntStream.range(turn * BATCH, (turn + 1) * BATCH)
                .mapToObj(i -> new Partition(
                        List.of(day(i / SHOPS), Integer.toString(i % SHOPS)), DATABASE, TABLE, 0, 0, storage, Map.of()))
                .toList();
        return client.add_partitions(partitions);
    }

    private int filter(String filter) throws TException {
        return client.get_partitions_by_filter(DATABASE, TABLE, filter, ALL).size();
    }

    private void time(String name, int turns, int expected, Step step) throws TException {
        long start = System.nanoTime();
        for (int turn = 0; turn < turns; turn++) {
            int found = step.run(turn);
            if (found != expected) {
                throw new IllegalStateException(name + ": " + found + " partitions in place of " + expected);
            }
        }
        seconds.put(name, (System.nanoTime() - start) / 1e9);
    }

    private static String day(int number) {
        return FIRST_DAY.plusDays(number).toString();
    }

    private static StorageDescriptor storage() {
        var storage = new StorageDescriptor();
        storage.setCols(IntStream.range(0, COLUMNS)
                .mapToObj(i -> new FieldSchema("column_" + i, i % 2 == 0 ? "bigint" : "string", null))
                .toList());
        storage.setInputFormat("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat");
        storage.setOutputFormat("org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat");
        storage.setSerdeInfo(
                new SerDeInfo(null, "org.apache.hadoop.hive.ql.io.orc.OrcSerde", Map.of("serialization.format", "1")));
        storage.setNumBuckets(-1);
        return storage;
    }
}
