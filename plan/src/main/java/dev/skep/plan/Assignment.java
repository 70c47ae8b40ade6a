package dev.skep.plan;

import java.io.Serializable;

/// A column of a projection. One that only passes a column on has the same symbol on both sides.
public record Assignment(Symbol symbol, Expression value) implements Serializable {
    public static Assignment identity(Symbol symbol) {
        return new Assignment(symbol, symbol);
    }
}
