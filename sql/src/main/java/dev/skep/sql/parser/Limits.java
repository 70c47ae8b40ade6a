package dev.skep.sql.parser;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import org.antlr.v4.runtime.ParserRuleContext;

/// Keeps a syntax tree shallow enough for the code that walks it. Lists have no limit: `AND`, `OR`, `IN`, `WHEN`,
/// `VALUES` and a run of one set operator are flat in the tree.
public final class Limits {
    /// Brackets, `CASE`s and types inside one another.
    public static final int MAX_NESTING = 2_000;

    /// Levels of the tree, to which each operator of `a + b + c` and each join adds one.
    public static final int MAX_DEPTH = 10_000;

    private int depth;

    Limits() {}

    static SkepException tooDeep(Position position) {
        return new SkepException(
                ErrorCode.LIMIT_EXCEEDED,
                position,
                "The statement is nested more than " + MAX_NESTING + " deep",
                "Move inner parts into WITH clauses or views, and leave out brackets that change nothing.");
    }

    void descend(int levels, ParserRuleContext where) {
        depth += levels;
        if (depth > MAX_DEPTH) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    Positions.of(where.getStart()),
                    "More than " + MAX_DEPTH + " operators or joins are chained here",
                    "Split the chain with brackets, or into WITH clauses.");
        }
    }

    void ascend(int levels) {
        depth -= levels;
    }
}
