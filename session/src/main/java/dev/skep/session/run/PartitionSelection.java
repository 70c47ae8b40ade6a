package dev.skep.session.run;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Ordering;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Expression;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.PartitionSpec;
import dev.skep.sql.tree.PartitionSpec.Comparison;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.PartitionFilter;
import dev.skep.tables.layout.PartitionValues;
import dev.skep.tables.write.WriteSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A `PARTITION (...)` clause, resolved against its table.
public final class PartitionSelection {
    /// @param value spelt as partitions' values are
    private record Condition(int key, Comparison comparison, String value) {}

    private final Execution execution;
    private final Table table;
    private final @Nullable Position position;
    private final ValueParser parser;
    private final List<Condition> conditions = new ArrayList<>();

    /// @param spec null selects every partition
    public PartitionSelection(Execution execution, Table table, @Nullable PartitionSpec spec) {
        this.execution = execution;
        this.table = table;
        this.position = spec == null ? null : spec.position();
        this.parser = new ValueParser(execution.environment().zone());
        if (spec != null) {
            requirePartitioned(table, position);
            spec.entries().forEach(this::add);
        }
    }

    public static void requirePartitioned(Table table, @Nullable Position where) {
        if (!table.isPartitioned()) {
            throw Refusals.invalid(where, "Table " + table.qualifiedName() + " is not a partitioned table");
        }
    }

    /// A constant as it was written, so that `6.30` keeps its zero.
    public static String constantText(Execution execution, Expr constant) {
        return switch (constant) {
            case Expr.StringLiteral text -> text.value();
            case Expr.NumberLiteral(String digits, Position _)
            when Character.isDigit(digits.charAt(digits.length() - 1)) -> digits;
            default -> {
                Expression.Literal literal = execution.analyzer().constant(constant);
                yield literal.value() == null
                        ? ""
                        : new ValueFormatter(execution.environment().zone()).format(literal.type(), literal.value());
            }
        };
    }

    /// The values that are stated for the first keys, up to the first key that has none.
    private List<String> leadingValues() {
        List<String> values = new ArrayList<>();
        for (int key = 0; key < table.partitionKeys().size(); key++) {
            int wanted = key;
            List<Condition> equal =
                    Lists.filter(conditions, each -> each.key == wanted && each.comparison == Comparison.EQUAL);
            if (equal.isEmpty()) {
                break;
            }
            values.add(equal.getFirst().value);
        }
        return values;
    }

    /// As [#leadingValues], for a write, where no later key may have a value.
    public List<String> staticValues() {
        List<String> values = leadingValues();
        return values.size() == conditions.size() ? values : values();
    }

    public boolean isComplete() {
        return leadingValues().size() == table.partitionKeys().size();
    }

    /// The values of the one partition that the clause names, whether or not it exists.
    public List<String> values() {
        requireComplete();
        return leadingValues();
    }

    private void requireComplete() {
        List<String> values = leadingValues();
        if (values.size() < table.partitionKeys().size()) {
            throw Refusals.invalid(
                    position,
                    "The partition needs a value for its column "
                            + table.partitionKeys().get(values.size()).name(),
                    "The partition columns of " + table.name() + " are "
                            + String.join(", ", Lists.map(table.partitionKeys(), TableColumn::name)) + ".");
        }
    }

    /// The one partition that the clause names.
    public Partition one() {
        requirePartitioned(table, position);
        requireComplete();
        return atLeastOne().getFirst();
    }

    /// The values of the existing partitions that match, in the order of their names.
    public List<List<String>> matchingValues() {
        List<String> leading = leadingValues();
        if (table.isPartitioned()
                && isComplete()
                && matches(leading)
                && execution.catalog().partition(table, leading).isPresent()) {
            return List.of(leading);
        }
        return Lists.filter(execution.catalog().partitionValues(table), this::matches);
    }

    public List<Partition> matching() {
        return execution.catalog().partitions(table, matchingValues());
    }

    /// As [#matching], but a clause that states values and matches nothing is an error.
    public List<Partition> atLeastOne() {
        List<Partition> found = matching();
        if (found.isEmpty() && !conditions.isEmpty()) {
            throw new SkepException(
                    ErrorCode.PARTITION_NOT_FOUND,
                    position,
                    "Partition not found in " + table.qualifiedName(),
                    "SHOW PARTITIONS " + table.name() + " lists them.");
        }
        return found;
    }

    /// The files of the partitions that match, or of the table if it has none. The others are not listed.
    public FileSet files() {
        FileSet listed = execution
                .warehouse()
                .list(table, conditions.isEmpty() ? PartitionFilter.ALL : this::preselect, execution.context());
        return new FileSet(
                table, Lists.filter(listed.folders(), folder -> matches(folder.partitionValues())), listed.listedAt());
    }

    /// A NULL key may stand for any text that is no value of its type, so it is kept for [#matches] to judge.
    private int preselect(Batch keys, int[] rowsOut) {
        int count = 0;
        for (int row = 0; row < keys.size(); row++) {
            int partition = row;
            if (Lists.all(conditions, condition -> {
                Type type = table.partitionKeys().get(condition.key).type();
                Object value = Values.get(type, keys.column(condition.key), partition);
                return value == null
                        || condition.comparison == Comparison.LIKE
                        || holds(
                                condition,
                                PartitionValues.spell(
                                        type, value, execution.environment().zone()));
            })) {
                rowsOut[count++] = row;
            }
        }
        return count;
    }

    public boolean matches(List<String> values) {
        for (Condition condition : conditions) {
            if (!holds(condition, values.get(condition.key))) {
                return false;
            }
        }
        return true;
    }

    private void add(PartitionSpec.Entry entry) {
        int key = Refusals.requireColumn(table.partitionKeys(), entry.column());
        Expr value = entry.value();
        if (value == null) {
            return;
        }
        String text = constantText(execution, value);
        // Only as a partition's name does '' stand for NULL: scripts write `day > ''` for all of them.
        boolean boundsText = text.isEmpty()
                && value instanceof Expr.StringLiteral
                && entry.comparison() != Comparison.EQUAL
                && table.partitionKeys().get(key).type() == PrimitiveType.STRING;
        if (entry.comparison() == Comparison.LIKE || boundsText) {
            conditions.add(new Condition(key, entry.comparison(), text));
            return;
        }
        if (entry.comparison() == Comparison.EQUAL
                && conditions.stream().anyMatch(other -> other.key == key && other.comparison == Comparison.EQUAL)) {
            throw Refusals.invalid(
                    entry.column().position(), "The partition column " + entry.column() + " is given two values");
        }
        conditions.add(new Condition(
                key, entry.comparison(), normalize(table.partitionKeys().get(key), text, value.position())));
    }

    private String normalize(TableColumn key, String text, Position where) {
        if (text.isEmpty() || text.equals(PartitionNames.DEFAULT_VALUE)) {
            return PartitionNames.DEFAULT_VALUE;
        }
        if (!execution.get(HiveSettings.CHECK_PARTITION_VALUES)
                || text.equals(execution.get(WriteSettings.DEFAULT_PARTITION))) {
            return text;
        }
        Object value = parser.parse(key.type(), text);
        if (value == null) {
            throw Refusals.invalid(
                    where,
                    "'" + text + "' is not a value of the partition column " + key.name() + ", which is " + key.type());
        }
        return PartitionValues.spell(key.type(), value, execution.environment().zone());
    }

    private boolean holds(Condition condition, String value) {
        if (condition.comparison == Comparison.LIKE) {
            return Wildcards.matches(value, condition.value);
        }
        Type type = table.partitionKeys().get(condition.key).type();
        Object left = typed(type, value);
        Object right = typed(type, condition.value);
        if (left == null || right == null) {
            boolean same = value.equals(condition.value);
            return condition.comparison == (same ? Comparison.EQUAL : Comparison.NOT_EQUAL);
        }
        int order = Ordering.compare(Values.vectorOf(type, left), 0, Values.vectorOf(type, right), 0);
        return switch (condition.comparison) {
            case EQUAL, LIKE -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }

    private @Nullable Object typed(Type type, String value) {
        return value.equals(PartitionNames.DEFAULT_VALUE) ? null : parser.parse(type, value);
    }
}
