package dev.skep.plan;

/// Which rows a join returns.
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /// As `LEFT`, but a second match for a left row is an error: the join of a scalar subquery.
    SINGLE,
    /// The left rows that have a match.
    SEMI,
    /// The left rows that have none.
    ANTI,
    /// The right rows that have a match.
    RIGHT_SEMI,
    /// The right rows that have none.
    RIGHT_ANTI;

    public boolean returnsLeftColumns() {
        return this != RIGHT_SEMI && this != RIGHT_ANTI;
    }

    public boolean returnsRightColumns() {
        return this != SEMI && this != ANTI;
    }

    public boolean keepsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == SINGLE || this == ANTI;
    }

    public boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL || this == RIGHT_ANTI;
    }
}
