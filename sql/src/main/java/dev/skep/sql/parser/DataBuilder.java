package dev.skep.sql.parser;

import dev.skep.core.Lists;
import dev.skep.sql.parser.HiveQlParser.*;
import dev.skep.sql.tree.DataStatement.*;
import dev.skep.sql.tree.Destination;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Query;
import dev.skep.sql.tree.Statement;
import java.util.List;

/// Builds the statements that read, move or change rows.
final class DataBuilder {
    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;
    private final PartitionBuilder partitions;

    DataBuilder(QueryBuilder queries) {
        this.queries = queries;
        this.expressions = queries.expressions();
        this.partitions = new PartitionBuilder(expressions);
    }

    Statement queryOrInsert(QueryOrInsertContext rule) {
        List<Query.Cte> with = queries.with(rule.withClause());
        FromClauseContext from = rule.fromClause();
        if (rule.plainTerm() != null) {
            return new Statement.Select(queries.query(
                    with, queries.term(rule.plainTerm()), rule.plainTerm(), rule.queryRest(), Positions.of(rule)));
        }
        if (rule.selectAfterFrom() != null) {
            Query.Body first =
                    queries.select(from, rule.selectAfterFrom(), Positions.between(from, rule.selectAfterFrom()));
            return new Statement.Select(queries.query(with, first, from, rule.queryRest(), Positions.of(rule)));
        }
        if (rule.destination() != null) {
            return new Insert(
                    with,
                    null,
                    List.of(new Branch(
                            destination(rule.destination()),
                            queries.query(rule.query()),
                            Positions.of(rule.destination()))));
        }
        return new Insert(
                with, queries.relations().relation(from.relation()), Lists.map(rule.insertBranch(), this::branch));
    }

    private Branch branch(InsertBranchContext rule) {
        SelectAfterFromContext select = rule.selectAfterFrom();
        Query query = queries.ordered(
                List.of(),
                queries.select(null, select, Positions.of(select)),
                rule.ordering(),
                Positions.between(select, rule));
        return new Branch(destination(rule.destination()), query, Positions.of(rule.destination()));
    }

    private Destination destination(DestinationContext rule) {
        if (rule.path != null) {
            return new Destination.IntoDirectory(
                    Literals.string(rule.path),
                    rule.LOCAL() != null,
                    StorageBuilder.rowFormat(rule.rowFormat()),
                    StorageBuilder.storedAs(rule.storedAs()),
                    Positions.of(rule.path));
        }
        return new Destination.IntoTable(
                Names.table(rule.tableName()),
                partitions.optional(rule.partitionSpec()),
                Names.list(rule.identifierList()),
                rule.OVERWRITE() != null,
                rule.ifNotExists() != null);
    }

    Statement change(ChangeContext change) {
        return switch (change) {
            case LoadContext rule ->
                new LoadData(
                        Literals.string(rule.path),
                        rule.LOCAL() != null,
                        rule.OVERWRITE() != null,
                        Names.table(rule.tableName()),
                        partitions.optional(rule.partitionSpec()),
                        Literals.optionalString(rule.inputFormat),
                        Literals.optionalString(rule.serde),
                        Positions.of(rule.path));
            case TruncateContext rule ->
                new Truncate(
                        Names.table(rule.tableName()),
                        partitions.optional(rule.partitionSpec()),
                        Names.list(rule.identifierList()),
                        rule.FORCE() != null);
            case UpdateContext rule ->
                new Update(
                        Names.table(rule.tableName()),
                        Names.alias(rule.alias()),
                        assignments(rule.setClause()),
                        queries.where(rule.whereClause()));
            case DeleteContext rule ->
                new Delete(Names.table(rule.tableName()), Names.alias(rule.alias()), queries.where(rule.whereClause()));
            case MergeContext rule ->
                new Merge(
                        Names.table(rule.tableName()),
                        Names.alias(rule.alias()),
                        queries.relations().relation(rule.relation()),
                        expressions.expression(rule.expression()),
                        Lists.map(rule.mergeAction(), this::mergeAction));
            case ExportTableContext rule ->
                new Export(
                        Names.table(rule.tableName()),
                        partitions.optional(rule.partitionSpec()),
                        Literals.string(rule.path));
            case ImportTableContext rule ->
                new Import(
                        rule.EXTERNAL() != null,
                        Names.optionalTable(rule.tableName()),
                        partitions.optional(rule.partitionSpec()),
                        Literals.string(rule.path),
                        StorageBuilder.location(rule.location()));
            default -> throw SyntaxErrors.unbuilt(change);
        };
    }

    private List<SetColumn> assignments(SetClauseContext rule) {
        return Lists.map(
                rule.assignment(),
                assignment -> new SetColumn(
                        Names.identifier(assignment.identifier()), expressions.expression(assignment.expression())));
    }

    private MergeAction mergeAction(MergeActionContext rule) {
        Expr condition = expressions.optional(rule.guard);
        if (rule.INSERT() != null) {
            return new MergeInsert(condition, Names.list(rule.identifierList()), expressions.list(rule.expressions()));
        }
        return rule.DELETE() != null
                ? new MergeDelete(condition)
                : new MergeUpdate(condition, assignments(rule.setClause()));
    }
}
