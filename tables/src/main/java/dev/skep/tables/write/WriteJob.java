package dev.skep.tables.write;

/// The writing of one [FileTarget].
public interface WriteJob {
    /// Whether several writers may be opened. Each makes files of its own, so a small input is best given one.
    boolean parallel();

    /// @param task a number of this writer's own; files are named in the order of these numbers
    RowWriter open(int task);
}
