package dev.skep.sql.parser;

import dev.skep.core.Lists;
import dev.skep.sql.parser.HiveQlParser.*;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.ShowStatement.*;
import dev.skep.sql.tree.Statement;
import dev.skep.sql.tree.TableName;
import dev.skep.sql.tree.TransactionStatement.*;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// Builds `SHOW` and `DESCRIBE`.
final class ShowBuilder {
    private final QueryBuilder queries;
    private final PartitionBuilder partitions;

    ShowBuilder(QueryBuilder queries) {
        this.queries = queries;
        this.partitions = new PartitionBuilder(queries.expressions());
    }

    Statement show(ShowContext show) {
        return switch (show) {
            case ShowDatabasesContext rule -> new ShowDatabases(pattern(rule.pattern()));
            case ShowTablesContext rule -> tables(rule);
            case ShowTableExtendedContext rule ->
                new ShowTableExtended(
                        database(rule.inDatabase()),
                        unquoted(rule.pattern()),
                        partitions.optional(rule.partitionSpec()));
            case ShowColumnsContext rule -> columns(rule);
            case ShowPartitionsContext rule ->
                new ShowPartitions(
                        Names.table(rule.tableName()),
                        partitions.optional(rule.partitionSpec()),
                        queries.where(rule.whereClause()),
                        StorageBuilder.columnOrders(rule.orderByColumns()),
                        Literals.optionalNumber(rule.limit));
            case ShowTablePropertiesContext rule ->
                new ShowTableProperties(Names.table(rule.tableName()), Literals.optionalString(rule.key));
            case ShowCreateTableContext rule -> new ShowCreateTable(Names.table(rule.tableName()));
            case ShowCreateDatabaseContext rule -> new ShowCreateDatabase(Names.identifier(rule.identifier()));
            case ShowFunctionsContext rule -> new ShowFunctions(pattern(rule.pattern()));
            case ShowConfContext rule -> new ShowConf(Literals.string(rule.STRING()));
            case ShowTrashContext _ -> new ShowTrash();
            case ShowTransactionsContext _ -> new ShowTransactions();
            case ShowLocksContext rule ->
                new ShowLocks(
                        Names.optional(rule.identifier()),
                        Names.optionalTable(rule.tableName()),
                        partitions.optional(rule.partitionSpec()),
                        rule.EXTENDED() != null);
            case ShowCompactionsContext rule ->
                new ShowCompactions(
                        Literals.optionalNumber(rule.id),
                        Names.optional(rule.identifier()),
                        Names.optionalTable(rule.tableName()),
                        partitions.optional(rule.partitionSpec()),
                        Literals.optionalString(rule.pool),
                        Literals.optionalString(rule.kind),
                        Literals.optionalString(rule.status),
                        StorageBuilder.columnOrders(rule.orderByColumns()),
                        Literals.optionalNumber(rule.limit));
            default -> throw SyntaxErrors.unbuilt(show);
        };
    }

    private static Statement tables(ShowTablesContext rule) {
        if (rule.filter != null && !Names.identifier(rule.filter).name().equals("table_type")) {
            throw SyntaxErrors.at(
                    Positions.of(rule.filter),
                    "SHOW TABLES can filter only by table_type",
                    "Use LIKE to filter by name.");
        }
        Listed listed = rule.TABLES() != null
                ? Listed.TABLES
                : rule.MATERIALIZED() != null ? Listed.MATERIALIZED_VIEWS : Listed.VIEWS;
        return new ShowTables(
                listed,
                rule.EXTENDED() != null,
                database(rule.inDatabase()),
                pattern(rule.pattern()),
                Literals.optionalString(rule.tableType));
    }

    private static Statement columns(ShowColumnsContext rule) {
        TableName table = Names.table(rule.tableName());
        Identifier database = database(rule.inDatabase());
        if (database != null) {
            if (table.database() != null) {
                throw SyntaxErrors.at(database.position(), "the database is named twice", "Leave out one of the two.");
            }
            table = new TableName(database, table.table(), table.position());
        }
        return new ShowColumns(table, rule.SORTED() != null, pattern(rule.pattern()));
    }

    private static @Nullable Identifier database(@Nullable InDatabaseContext rule) {
        return rule == null ? null : Names.identifier(rule.identifier());
    }

    private static @Nullable String pattern(@Nullable PatternContext rule) {
        return rule == null ? null : unquoted(rule);
    }

    /// The rule's last token, which is a string, a word or an operator.
    private static String unquoted(ParserRuleContext rule) {
        return rule.getStop().getType() == HiveQlParser.STRING
                ? Literals.string(rule.getStop())
                : Names.identifier(rule.getStop()).text();
    }

    Statement describe(DescribeContext describe) {
        return switch (describe) {
            case DescribeDatabaseContext rule ->
                new DescribeDatabase(Names.identifier(rule.identifier()), rule.EXTENDED() != null);
            case DescribeFunctionContext rule -> {
                DescribedFunctionContext name = rule.describedFunction();
                yield new DescribeFunction(
                        name.tableName() != null ? Names.table(name.tableName()).toString() : unquoted(name),
                        rule.EXTENDED() != null);
            }
            case DescribeTableContext rule ->
                new DescribeTable(
                        Names.table(rule.tableName()),
                        rule.detail == null
                                ? Detail.PLAIN
                                : Detail.valueOf(rule.detail.getText().toUpperCase(Locale.ROOT)),
                        partitions.optional(rule.partitionSpec()),
                        Lists.map(rule.columnStep(), step -> Names.identifier(step.getStart())));
            default -> throw SyntaxErrors.unbuilt(describe);
        };
    }
}
