package dev.skep.session.show;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.ShowStatement.DescribeTable;
import dev.skep.sql.tree.ShowStatement.Detail;
import dev.skep.sql.tree.TableName;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// `DESCRIBE` of a table, a partition or a column.
final class Describe {
    private static final List<String> HEADINGS = List.of("col_name", "data_type", "comment");
    private static final String NO_COMMENT = "from deserializer";

    private final Execution execution;
    private final Description out = new Description();

    Describe(Execution execution) {
        this.execution = execution;
    }

    void run(DescribeTable statement) {
        TableName name = statement.table();
        Table table = find(name);
        PartitionSelection selection = new PartitionSelection(execution, table, statement.partition());
        Partition partition = statement.partition() == null ? null : selection.one();
        List<TableColumn> columns =
                partition == null ? table.columns() : partition.storage().columns();
        List<Identifier> path = statement.columnPath();
        if (path.isEmpty()) {
            whole(table, partition, columns, statement.detail());
        } else {
            TableColumn column = follow(Lists.concat(columns, table.partitionKeys()), path);
            String mark = table.parameters().get(Parameters.ACCURATE);
            String accurate = mark == null ? null : Description.escape(mark);
            if (statement.detail() == Detail.FORMATTED && path.size() == 1) {
                new ColumnProfile(execution).show(table, selection, partition, column, accurate);
                return;
            }
            out.columns(
                    column.type() instanceof StructType
                            ? members(column.type())
                            : List.of(new TableColumn(column.name(), column.type(), NO_COMMENT)));
            if (accurate != null) {
                out.padded(Parameters.ACCURATE, accurate, "");
            }
        }
        Description.show(execution, HEADINGS, out.rows());
    }

    /// PyHive's SQLAlchemy dialect asks whether a table exists with `DESCRIBE`, and looks for just these words.
    private Table find(TableName name) {
        try {
            return execution.table(name);
        } catch (SkepException e) {
            throw e.code() == ErrorCode.TABLE_NOT_FOUND
                    ? new SkepException(e.code(), e.position(), "Table not found " + name, e.hint()).causedBy(e)
                    : e;
        }
    }

    private void whole(Table table, @Nullable Partition partition, List<TableColumn> columns, Detail detail) {
        if (detail == Detail.FORMATTED && !execution.session().describesForPrograms()) {
            out.columnHeader();
        }
        out.columns(detail == Detail.FORMATTED ? columns : Lists.concat(columns, table.partitionKeys()));
        if (table.isPartitioned()) {
            out.section("Partition Information");
            out.columnHeader();
            out.columns(table.partitionKeys());
        }
        if (detail == Detail.FORMATTED) {
            FormattedDetails details = new FormattedDetails(out, ZoneId.systemDefault());
            if (partition == null) {
                details.table(table, parametersWithTotals(table));
            } else {
                details.partition(table, partition);
            }
        } else if (detail == Detail.EXTENDED) {
            out.blank();
            if (partition == null) {
                out.unpadded("Detailed Table Information", ExtendedDetails.of(table, parametersWithTotals(table)));
            } else {
                out.unpadded("Detailed Partition Information", ExtendedDetails.of(table, partition));
            }
        }
    }

    /// A total is shown only if every partition has its part.
    private Map<String, String> parametersWithTotals(Table table) {
        if (!table.isPartitioned()) {
            return Parameters.shown(table.parameters());
        }
        List<Partition> partitions = execution.catalog().partitions(table);
        Map<String, String> parameters = new TreeMap<>(Parameters.shown(table.parameters()));
        parameters.put("numPartitions", Integer.toString(partitions.size()));
        ValueParser parser = new ValueParser(ZoneOffset.UTC);
        for (String key : Parameters.STATISTICS) {
            long total = 0;
            int counted = 0;
            for (Partition partition : partitions) {
                if (parser.parse(PrimitiveType.BIGINT, partition.parameters().getOrDefault(key, ""))
                        instanceof Long part) {
                    total += part;
                    counted++;
                }
            }
            if (counted > 0 && counted == partitions.size()) {
                parameters.put(key, Long.toString(total));
            }
        }
        return parameters;
    }

    private static TableColumn follow(List<TableColumn> columns, List<Identifier> path) {
        TableColumn column = columns.get(Refusals.requireColumn(columns, path.getFirst()));
        for (Identifier step : path.subList(1, path.size())) {
            List<TableColumn> members = members(column.type());
            if (members.isEmpty()) {
                throw Refusals.invalid(
                        step.position(), column.name() + " is " + column.type() + ", which has no part called " + step);
            }
            column = members.get(Refusals.requireColumn(members, step));
        }
        return column;
    }

    private static List<TableColumn> members(Type type) {
        List<Field> fields = switch (type) {
            case StructType struct -> struct.fields();
            case ArrayType array -> List.of(new Field("$elem$", array.element()));
            case MapType map -> List.of(new Field("$key$", map.key()), new Field("$value$", map.value()));
            default -> List.of();
        };
        return Lists.map(fields, field -> new TableColumn(field.name(), field.type(), NO_COMMENT));
    }
}
