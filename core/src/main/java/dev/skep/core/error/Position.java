package dev.skep.core.error;

import java.io.Serializable;

/// A stretch of a statement's text. Lines count from 1 and columns from 0, as Hive prints them.
public record Position(int line, int column, int length) implements Serializable {
    @Override
    public String toString() {
        return line + ":" + column;
    }
}
