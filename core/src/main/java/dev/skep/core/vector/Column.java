package dev.skep.core.vector;

/// Stored values, in whatever form, from which vectors can be fetched. Immutable, so any thread may read it.
public interface Column {
    int size();

    /// The `count` values from row `from` on.
    Vector slice(int from, int count, Scratch scratch);

    /// The values at the first `count` of `rows`, which may repeat and come in any order.
    Vector gather(int[] rows, int count, Scratch scratch);

    /// An estimate of the heap that this column keeps alive.
    long retainedBytes();
}
