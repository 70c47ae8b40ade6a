package dev.skep.sql.parser;

import dev.skep.core.Lists;
import dev.skep.sql.parser.HiveQlParser.*;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.TableName;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds identifiers, and the names and lists made of them.
final class Names {
    private Names() {}

    static Identifier identifier(IdentifierContext rule) {
        return identifier(rule.getStart());
    }

    static Identifier identifier(Token token) {
        String text = token.getText();
        if (token.getType() != HiveQlParser.QUOTED_NAME) {
            return new Identifier(text, false, Positions.of(token));
        }
        if (text.length() == 2) {
            throw SyntaxErrors.at(Positions.of(token), "a name cannot be empty", "Put the name between the backticks.");
        }
        return new Identifier(text.substring(1, text.length() - 1).replace("``", "`"), true, Positions.of(token));
    }

    static @Nullable Identifier optional(@Nullable IdentifierContext rule) {
        return rule == null ? null : identifier(rule);
    }

    static @Nullable Identifier alias(@Nullable AliasContext rule) {
        return rule == null ? null : identifier(rule.identifier());
    }

    static List<Identifier> list(@Nullable IdentifierListContext rule) {
        return rule == null ? List.of() : list(rule.identifiers());
    }

    static List<Identifier> list(@Nullable IdentifiersContext rule) {
        return rule == null ? List.of() : Lists.map(rule.identifier(), Names::identifier);
    }

    static @Nullable TableName optionalTable(@Nullable TableNameContext rule) {
        return rule == null ? null : table(rule);
    }

    static TableName table(TableNameContext rule) {
        Identifier first = identifier(rule.getStart());
        if (rule.getChildCount() > 1) {
            return new TableName(first, identifier(rule.getStop()), Positions.of(rule));
        }
        // Tools write `sales.orders` inside one pair of backticks.
        int dot = first.text().indexOf('.');
        if (dot > 0
                && dot == first.text().lastIndexOf('.')
                && dot < first.text().length() - 1) {
            return new TableName(
                    new Identifier(first.text().substring(0, dot), true, first.position()),
                    new Identifier(first.text().substring(dot + 1), true, first.position()),
                    first.position());
        }
        return new TableName(null, first, first.position());
    }
}
