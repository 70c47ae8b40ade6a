package dev.skep.sql.parser;

import dev.skep.core.Lists;
import dev.skep.sql.parser.HiveQlParser.*;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.PartitionSpec;
import dev.skep.sql.tree.PartitionSpec.Comparison;
import dev.skep.sql.tree.Skew;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// Builds the clauses that divide a table by its values: partitions and skew.
final class PartitionBuilder {
    private final ExpressionBuilder expressions;

    PartitionBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    @Nullable
    PartitionSpec optional(@Nullable PartitionSpecContext rule) {
        return rule == null ? null : spec(rule);
    }

    PartitionSpec spec(PartitionSpecContext rule) {
        PartitionSpec spec = filter(rule.partitionValues(), rule);
        for (PartitionSpec.Entry entry : spec.entries()) {
            if (entry.comparison() != Comparison.EQUAL) {
                throw SyntaxErrors.at(
                        entry.column().position(),
                        "only = can name a partition here",
                        "DROP PARTITION and MSCK take other comparisons.");
            }
        }
        return spec;
    }

    /// A spec that may compare with other operators than `=`.
    PartitionSpec filter(PartitionValuesContext rule, ParserRuleContext clause) {
        return new PartitionSpec(Lists.map(rule.partitionValue(), this::entry), Positions.of(clause));
    }

    private PartitionSpec.Entry entry(PartitionValueContext rule) {
        Identifier column = Names.identifier(rule.identifier());
        if (rule.operator == null) {
            return new PartitionSpec.Entry(column, Comparison.EQUAL, null);
        }
        Comparison comparison = switch (rule.operator.getType()) {
            case HiveQlParser.NOT_EQUAL -> Comparison.NOT_EQUAL;
            case HiveQlParser.LESS_THAN -> Comparison.LESS;
            case HiveQlParser.LESS_OR_EQUAL -> Comparison.LESS_OR_EQUAL;
            case HiveQlParser.GREATER_THAN -> Comparison.GREATER;
            case HiveQlParser.GREATER_OR_EQUAL -> Comparison.GREATER_OR_EQUAL;
            case HiveQlParser.LIKE -> Comparison.LIKE;
            default -> Comparison.EQUAL;
        };
        return new PartitionSpec.Entry(column, comparison, expressions.value(rule.value()));
    }

    @Nullable
    Skew skew(@Nullable SkewContext rule) {
        if (rule == null) {
            return null;
        }
        return new Skew(
                Names.list(rule.identifierList()),
                Lists.map(rule.expressions().expression(), expressions::unwrap),
                rule.DIRECTORIES() != null);
    }
}
