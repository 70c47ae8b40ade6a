package dev.skep.engine.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Projector;
import dev.skep.functions.aggregate.Accumulator;
import dev.skep.plan.Plan;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/// Some groups and the state of each aggregate in them. For one thread.
///
/// A batch of states has the keys and then one partial state for each aggregate.
final class Groups {
    private final int keyCount;
    private final GroupTable table;
    private final Accumulator[] accumulators;

    Groups(Plan.Aggregate aggregate, Environment environment) {
        keyCount = aggregate.keys().size();
        table = new GroupTable(Projector.typesOf(aggregate.keys()));
        accumulators = accumulators(aggregate, environment);
        if (keyCount == 0) {
            assign(new Vector[0], 1, Scratch.HEAP);
        }
    }

    private static Accumulator[] accumulators(Plan.Aggregate aggregate, Environment environment) {
        return Lists.map(
                        aggregate.calls(),
                        call -> DistinctAccumulator.of(call.function(), call.distinct(), environment))
                .toArray(new Accumulator[0]);
    }

    int size() {
        return table.size();
    }

    Column[] keys() {
        return table.keys();
    }

    void expect(int key, LongRange values) {
        table.expect(key, values);
    }

    void expectAllKeys() {
        table.expectAllKeys();
    }

    Accumulator accumulator(int call) {
        return accumulators[call];
    }

    List<Type> partialTypes() {
        return Lists.map(List.of(accumulators), Accumulator::partialType);
    }

    /// The group of each row, adding those that are new.
    int[] assign(Vector[] keys, int count, Scratch scratch) {
        int[] groups = table.assign(keys, count, scratch);
        for (Accumulator accumulator : accumulators) {
            accumulator.ensureGroups(table.size());
        }
        return groups;
    }

    void merge(Batch states) {
        int[] groups = assign(keysOf(states), states.size(), states.scratch());
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i].merge(groups, states.size(), states.flat(keyCount + i), states.scratch());
        }
    }

    /// The results of groups that are complete as they stand, and so need no table.
    static Batch finish(Plan.Aggregate aggregate, Batch states, Environment environment) {
        Accumulator[] accumulators = accumulators(aggregate, environment);
        int keyCount = aggregate.keys().size();
        int count = states.size();
        Scratch scratch = states.scratch();
        int[] groups = Slots.sequence(0, count, scratch);
        Column[] columns = new Column[states.columnCount()];
        for (int k = 0; k < keyCount; k++) {
            columns[k] = states.column(k);
        }
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i].ensureGroups(count);
            accumulators[i].merge(groups, count, states.flat(keyCount + i), scratch);
            columns[keyCount + i] = accumulators[i].results(0, count, scratch);
        }
        return Batch.of(count, scratch, columns);
    }

    Vector[] keysOf(Batch states) {
        Vector[] keys = new Vector[keyCount];
        Arrays.setAll(keys, states::column);
        return keys;
    }

    /// Gives the states of all groups to `taker`, a batch at a time.
    void forEachStates(Scratch scratch, Consumer<Batch> taker) {
        Batches.forEach(size(), scratch, (from, count) -> {
            taker.accept(states(from, count, scratch));
            return true;
        });
    }

    Batch states(int from, int count, Scratch scratch) {
        return beside(from, count, scratch, accumulator -> accumulator.partials(from, count, scratch));
    }

    Batch results(int from, int count, Scratch scratch) {
        return beside(from, count, scratch, accumulator -> accumulator.results(from, count, scratch));
    }

    int mostVariedKey() {
        return table.mostVariedKey();
    }

    long searchedBytes() {
        return table.searchedBytes();
    }

    long retainedBytes() {
        long bytes = table.retainedBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }

    /// Once no more rows come, several threads may call this; they take turns at each accumulator.
    private Batch beside(int from, int count, Scratch scratch, Function<Accumulator, FlatVector> values) {
        Column[] columns = new Column[accumulators.length];
        Arrays.setAll(columns, i -> {
            synchronized (accumulators[i]) {
                return values.apply(accumulators[i]);
            }
        });
        return Batch.slice(table.keys(), from, count, scratch).beside(Batch.of(count, scratch, columns));
    }
}
