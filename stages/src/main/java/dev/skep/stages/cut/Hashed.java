package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Says that each lane has all the rows whose keys hash to one range.
///
/// @param keys for each key, the columns that hold it
/// @param bounds where each lane's range starts, and then where the last ends, of [Sizing#MOST_PARTITIONS]
record Hashed(List<Set<Symbol>> keys, List<Integer> bounds) {
    static List<Set<Symbol>> columnsOf(List<? extends Expression> keys) {
        return Lists.map(keys, key -> key instanceof Symbol column ? Set.of(column) : Set.of());
    }

    /// Whether rows that agree in `columns` are in one lane.
    boolean keepsTogether(List<Symbol> columns) {
        return Lists.all(keys, key -> Lists.any(columns, key::contains));
    }

    /// Whether each lane has whole partitions of an exchange by `others`.
    boolean matches(List<Expression> others, int partitions) {
        return others.size() == keys.size()
                && IntStream.range(0, keys.size())
                        .allMatch(i -> others.get(i) instanceof Symbol column
                                && keys.get(i).contains(column))
                && Lists.all(bounds, bound -> bound % (Sizing.MOST_PARTITIONS / partitions) == 0);
    }

    Hashed after(Plan.Project project) {
        return new Hashed(
                Lists.map(
                        keys,
                        key -> Set.copyOf(Lists.map(
                                Lists.filter(
                                        project.assignments(),
                                        column -> column.value() instanceof Symbol source && key.contains(source)),
                                Assignment::symbol))),
                bounds);
    }

    /// A side that a join fills with NULLs no longer holds the keys.
    Hashed afterJoin(JoinKind kind, List<Expression> rightKeys) {
        List<Set<Symbol>> right = columnsOf(rightKeys);
        List<Set<Symbol>> both = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            both.add(Set.copyOf(Lists.concat(
                    kind.keepsUnmatchedRight() ? Set.<Symbol>of() : keys.get(i),
                    kind.keepsUnmatchedLeft() ? Set.<Symbol>of() : right.get(i))));
        }
        return new Hashed(both, bounds);
    }
}
