package dev.skep.session.show;

import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.Type;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Wildcards;
import dev.skep.sql.tree.ShowStatement.ShowTableExtended;
import dev.skep.tables.fs.FileStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;

/// `SHOW TABLE EXTENDED`.
final class TableStatus {
    private final Execution execution;
    private final List<String> lines = new ArrayList<>();

    TableStatus(Execution execution) {
        this.execution = execution;
    }

    void run(ShowTableExtended show) {
        String database = execution.database(show.database()).name();
        List<String> names =
                Wildcards.filter(execution.catalog().tables(database).keySet(), show.pattern());
        for (Table table : execution.catalog().tables(database, names)) {
            if (show.partition() != null) {
                Storage storage = new PartitionSelection(execution, table, show.partition())
                        .one()
                        .storage();
                add(table, storage, List.of(storage));
            } else {
                add(
                        table,
                        table.storage(),
                        table.isPartitioned()
                                ? Lists.map(execution.catalog().partitions(table), Partition::storage)
                                : List.of(table.storage()));
            }
        }
        execution.results().list("tab_name", lines);
    }

    private void add(Table table, Storage storage, List<Storage> parts) {
        lines.add("tableName:" + table.name());
        lines.add("owner:" + table.owner().name());
        lines.add("location:" + FormattedDetails.orNull(storage.location()));
        lines.add("inputformat:" + FormattedDetails.orNull(storage.format().inputFormat()));
        lines.add("outputformat:" + FormattedDetails.orNull(storage.format().outputFormat()));
        lines.add("columns:" + struct("columns", table.columns()));
        lines.add("partitioned:" + table.isPartitioned());
        lines.add("partitionColumns:"
                + (table.isPartitioned() ? struct("partition_columns", table.partitionKeys()) : ""));
        if (!table.isView()) {
            LongSummaryStatistics sizes = new LongSummaryStatistics();
            long lastUpdate = 0;
            for (Storage part : parts) {
                for (FileStatus file : execution.dataFiles(part)) {
                    sizes.accept(file.length());
                    lastUpdate = Math.max(lastUpdate, file.modified());
                }
            }
            lines.add("totalNumberFiles:" + sizes.getCount());
            lines.add("totalFileSize:" + sizes.getSum());
            lines.add("maxFileSize:" + Math.max(0, sizes.getMax()));
            lines.add("minFileSize:" + (sizes.getCount() == 0 ? 0 : sizes.getMin()));
            lines.add("lastAccessTime:unknown");
            lines.add("lastUpdateTime:" + lastUpdate);
        }
        lines.add("");
    }

    private static String struct(String name, List<TableColumn> columns) {
        return "struct " + name + " { "
                + String.join(", ", Lists.map(columns, column -> thriftType(column.type()) + " " + column.name()))
                + "}";
    }

    private static String thriftType(Type type) {
        return switch (type) {
            case ArrayType array -> "list<" + thriftType(array.element()) + ">";
            case MapType map -> "map<" + thriftType(map.key()) + "," + thriftType(map.value()) + ">";
            default ->
                switch (type.toString()) {
                    case "boolean" -> "bool";
                    case "tinyint" -> "byte";
                    case "smallint" -> "i16";
                    case "int" -> "i32";
                    case "bigint" -> "i64";
                    default -> type.toString();
                };
        };
    }
}
