package dev.skep.sql.parser;

import dev.skep.core.error.Position;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/// Where tokens and rules lie in the statement's text.
final class Positions {
    private Positions() {}

    static Position of(Token token) {
        return between(token, token);
    }

    static Position of(ParserRuleContext rule) {
        return between(rule.getStart(), rule.getStop());
    }

    static Position between(ParserRuleContext first, ParserRuleContext last) {
        return between(first.getStart(), last.getStop());
    }

    static Position between(Token first, Token last) {
        return new Position(
                first.getLine(),
                first.getCharPositionInLine(),
                Math.max(0, last.getStopIndex() - first.getStartIndex() + 1));
    }

    /// The rule's text as it was typed, with its blanks and comments.
    static String textOf(ParserRuleContext rule) {
        return rule.getStart()
                .getInputStream()
                .getText(Interval.of(
                        rule.getStart().getStartIndex(), rule.getStop().getStopIndex()));
    }
}
