package dev.skep.functions.aggregate;

import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;

/// The states of one aggregate for groups numbered from 0, held in arrays. For one thread.
///
/// Arguments live in scratch memory, so an accumulator copies what it keeps. The vectors that it returns may share
/// its arrays, and are valid until it next changes.
public interface Accumulator {
    /// The type in which states move between threads, spill files and machines.
    Type partialType();

    /// Makes states for the groups below `count`; a new one has seen no rows.
    void ensureGroups(int count);

    /// Adds row `i` of `arguments` to group `groups[i]`, for each `i` below `count`.
    void add(int[] groups, int count, Vector[] arguments, Scratch scratch);

    /// Adds all `count` rows to one group.
    default void addToGroup(int group, int count, Vector[] arguments, Scratch scratch) {
        add(Slots.repeat(group, count, scratch), count, arguments, scratch);
    }

    /// Folds state `i` of `partials` into group `groups[i]`, for each `i` below `count`.
    void merge(int[] groups, int count, FlatVector partials, Scratch scratch);

    /// The states of the `count` groups from `from` on.
    FlatVector partials(int from, int count, Scratch scratch);

    /// The final values of the `count` groups from `from` on. More rows may be added afterwards.
    FlatVector results(int from, int count, Scratch scratch);

    long retainedBytes();
}
