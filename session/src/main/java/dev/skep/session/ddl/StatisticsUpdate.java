package dev.skep.session.ddl;

import dev.skep.core.text.ValueParser;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.session.show.ColumnProfile;
import dev.skep.session.show.ColumnStatistics;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.PartitionSpec;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `ALTER TABLE ... UPDATE STATISTICS FOR COLUMN`.
final class StatisticsUpdate {
    /// The statement's keys, and the figures that they set.
    private static final Map<String, String> FIGURES = Map.of(
            "lowvalue",
            "min",
            "highvalue",
            "max",
            "numnulls",
            "num_nulls",
            "numdvs",
            "distinct_count",
            "avgcollen",
            "avg_col_len",
            "maxcollen",
            "max_col_len",
            "numtrues",
            "num_trues",
            "numfalses",
            "num_falses");

    private StatisticsUpdate() {}

    static void run(
            Execution execution,
            AlterTarget target,
            @Nullable PartitionSpec spec,
            Identifier name,
            Map<String, String> values) {
        Table table = target.table();
        if (table.isView() || table.isPartitioned() && spec == null) {
            throw Refusals.invalid(
                    name.position(), "Column statistics belong to a table without partitions, or to one partition");
        }
        Storage storage = spec == null
                ? table.storage()
                : new PartitionSelection(execution, table, spec).one().storage();
        TableColumn column = table.columns().get(Refusals.requireColumn(table.columns(), name));
        Map<String, String> figures = new HashMap<>();
        ValueParser parser = new ValueParser(execution.environment().zone());
        values.forEach((key, value) -> {
            String figure = FIGURES.getOrDefault(key.toLowerCase(Locale.ROOT), "");
            if (!ColumnProfile.figuresOf(column).contains(figure)) {
                throw Refusals.invalid(
                        name.position(),
                        "'" + key + "' is not a statistic of a " + column.type() + " column",
                        "By type, they are numNulls, numDVs, lowValue, highValue, avgColLen, maxColLen, numTrues and numFalses.");
            }
            Type type = switch (figure) {
                case "min", "max" -> column.type();
                case "avg_col_len" -> PrimitiveType.DOUBLE;
                default -> PrimitiveType.BIGINT;
            };
            if (parser.parse(type, value) == null) {
                throw Refusals.invalid(name.position(), "The value '" + value + "' of " + key + " is not a " + type);
            }
            figures.put(figure, value);
        });
        target.changeParameters(old -> {
            ColumnStatistics statistics = new ColumnStatistics(old, execution.dataFiles(storage));
            statistics.put(column.name(), figures);
            return statistics.parameters();
        });
    }
}
