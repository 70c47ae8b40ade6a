package dev.skep.bench.data;

import java.util.Locale;

/// The kinds of file that a suite's tables are stored in.
public enum DataFormat {
    TEXT,
    PARQUET,
    ORC;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
