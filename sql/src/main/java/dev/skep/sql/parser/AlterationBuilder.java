package dev.skep.sql.parser;

import dev.skep.core.Lists;
import dev.skep.sql.parser.HiveQlParser.*;
import dev.skep.sql.tree.Alteration;
import dev.skep.sql.tree.Alteration.*;
import dev.skep.sql.tree.Owner;
import java.util.Locale;

/// Builds what follows `ALTER TABLE name`.
final class AlterationBuilder {
    private final ExpressionBuilder expressions;
    private final ColumnBuilder columns;
    private final PartitionBuilder partitions;

    AlterationBuilder(ExpressionBuilder expressions, ColumnBuilder columns, PartitionBuilder partitions) {
        this.expressions = expressions;
        this.columns = columns;
        this.partitions = partitions;
    }

    Alteration alteration(AlterationContext alteration) {
        return switch (alteration) {
            case RenameContext rule -> new Rename(Names.table(rule.tableName()));
            case RenamePartitionContext rule -> new RenamePartition(partitions.spec(rule.partitionSpec()));
            case SetPropertiesContext rule -> new SetProperties(StorageBuilder.properties(rule.tableProperties()));
            case UnsetPropertiesContext rule ->
                new UnsetProperties(StorageBuilder.keys(rule.properties()), rule.ifExists() != null);
            case SetOwnerContext rule -> new SetOwner(owner(rule.owner()));
            case AddColumnsContext rule ->
                new AddColumns(
                        columns.columns(rule.tableElements()),
                        columns.constraints(),
                        rule.REPLACE() != null,
                        rule.CASCADE() != null);
            case ChangeColumnContext rule ->
                new ChangeColumn(
                        Names.identifier(rule.old),
                        columns.column(rule.column()),
                        columns.constraints(),
                        rule.FIRST() != null,
                        Names.optional(rule.after),
                        rule.CASCADE() != null);
            case DropColumnContext rule ->
                new DropColumn(Names.identifier(rule.identifier()), rule.ifExists() != null, rule.CASCADE() != null);
            case UpdateColumnsContext rule -> new UpdateColumns(rule.CASCADE() != null);
            case ChangePartitionColumnContext rule -> new ChangePartitionColumn(columns.plainColumn(rule.column()));
            case AddConstraintContext rule -> new AddConstraint(columns.constraint(rule.tableConstraint()));
            case DropConstraintContext rule -> new DropConstraint(Names.identifier(rule.identifier()));
            case AddPartitionsContext rule ->
                new AddPartitions(Lists.map(rule.newPartition(), this::newPartition), rule.ifNotExists() != null);
            case DropPartitionsContext rule ->
                new DropPartitions(
                        Lists.map(rule.partitionSpec(), spec -> partitions.filter(spec.partitionValues(), spec)),
                        rule.ifExists() != null,
                        rule.PURGE() != null);
            case ExchangePartitionContext rule ->
                new ExchangePartition(partitions.spec(rule.partitionSpec()), Names.table(rule.tableName()));
            case SetSerdeContext rule ->
                new SetSerde(Literals.string(rule.STRING()), StorageBuilder.properties(rule.serdeProperties()));
            case SetSerdePropertiesContext rule -> new SetSerdeProperties(StorageBuilder.properties(rule.properties()));
            case UnsetSerdePropertiesContext rule -> new UnsetSerdeProperties(StorageBuilder.keys(rule.properties()));
            case SetFileFormatContext rule -> new SetFileFormat(StorageBuilder.fileFormat(rule.fileFormat()));
            case SetLocationContext rule ->
                new SetLocation(Literals.string(rule.location().STRING()));
            case SetBucketsContext rule -> new SetBuckets(StorageBuilder.buckets(rule.buckets()));
            case SetBucketCountContext rule -> new SetBucketCount(Literals.smallNumber(rule.NUMBER()));
            case NotSortedContext _ -> new NotSorted();
            case SetSkewContext rule -> new SetSkew(partitions.skew(rule.skew()));
            case NotStoredAsDirectoriesContext _ -> new NotStoredAsDirectories();
            case SetSkewedLocationsContext rule ->
                new SetSkewedLocations(Lists.map(rule.skewedLocation(), this::skewedLocation));
            case UpdateStatisticsContext rule ->
                new UpdateStatistics(Names.optional(rule.identifier()), StorageBuilder.properties(rule.properties()));
            case TouchContext rule -> new Touch(Lists.map(rule.partitionSpec(), partitions::spec));
            case ArchiveContext rule ->
                new Archive(Lists.map(rule.partitionSpec(), partitions::spec), rule.UNARCHIVE() != null);
            case ConcatenateContext _ -> new Concatenate();
            case CompactContext rule ->
                new Compact(
                        Literals.string(rule.kind),
                        rule.NUMBER() == null ? null : Literals.smallNumber(rule.NUMBER()),
                        rule.WAIT() != null,
                        Literals.optionalString(rule.pool),
                        StorageBuilder.properties(rule.tableProperties()),
                        StorageBuilder.columnOrders(rule.orderByColumns()));
            case ConvertContext rule ->
                new Convert(Names.identifier(rule.identifier()), StorageBuilder.properties(rule.tableProperties()));
            default -> throw SyntaxErrors.unbuilt(alteration);
        };
    }

    static Owner owner(OwnerContext rule) {
        return new Owner(
                Owner.Kind.valueOf(rule.kind.getText().toUpperCase(Locale.ROOT)),
                Names.identifier(rule.identifier()).text());
    }

    private NewPartition newPartition(NewPartitionContext rule) {
        return new NewPartition(partitions.spec(rule.partitionSpec()), StorageBuilder.location(rule.location()));
    }

    private SkewedLocation skewedLocation(SkewedLocationContext rule) {
        return new SkewedLocation(
                ExpressionBuilder.unwrap(expressions.operand(rule.operand())), Literals.string(rule.STRING()));
    }
}
