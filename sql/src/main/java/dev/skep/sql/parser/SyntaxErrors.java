package dev.skep.sql.parser;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.misc.IntervalSet;

/// Stops the parser at the first token that does not fit, with all the tokens that would have.
final class SyntaxErrors extends DefaultErrorStrategy {
    /// The tokens that the optional parts skipped at `skippedAt` could have started with.
    private IntervalSet skipped = new IntervalSet();

    private int skippedAt = -1;

    static SkepException at(Position position, String problem, String hint) {
        return new SkepException(ErrorCode.SYNTAX, position, problem, hint);
    }

    /// For the `default` of a switch over a rule's alternatives, which the compiler cannot see to be complete.
    static IllegalStateException unbuilt(ParserRuleContext rule) {
        return new IllegalStateException("No builder for " + rule.getClass().getSimpleName());
    }

    @Override
    public void sync(Parser parser) {
        int index = parser.getCurrentToken().getTokenIndex();
        if (index != skippedAt) {
            skipped = new IntervalSet();
            skippedAt = index;
        }
        skipped.addAll(parser.getATN().nextTokens(parser.getATN().states.get(parser.getState())));
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw failure(parser, parser.getCurrentToken(), parser.getExpectedTokens());
    }

    @Override
    public void reportError(Parser parser, RecognitionException e) {
        IntervalSet expected = new IntervalSet();
        if (e instanceof NoViableAltException deadEnd && deadEnd.getDeadEndConfigs() != null) {
            for (ATNConfig config : deadEnd.getDeadEndConfigs()) {
                expected.addAll(parser.getATN().nextTokens(config.state));
            }
        } else {
            expected.addAll(e.getExpectedTokens());
        }
        throw failure(parser, e.getOffendingToken(), expected);
    }

    private SkepException failure(Parser parser, Token found, IntervalSet expected) {
        return new Diagnosis(
                        parser.getTokenStream(),
                        found,
                        found.getTokenIndex() == skippedAt ? expected.or(skipped) : expected)
                .toException();
    }
}
