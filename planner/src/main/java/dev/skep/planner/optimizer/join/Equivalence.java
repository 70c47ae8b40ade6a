package dev.skep.planner.optimizer.join;

import dev.skep.plan.Symbol;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Groups of columns that are equal to one another, in the order in which they last grew.
final class Equivalence {
    private final Map<Integer, Set<Symbol>> groups = new LinkedHashMap<>();
    private final Map<Symbol, Integer> numbers = new HashMap<>();
    private int nextNumber;

    void equate(Symbol left, Symbol right) {
        int first = numbers.getOrDefault(left, -1);
        int second = numbers.getOrDefault(right, -1);
        Set<Symbol> merged = new LinkedHashSet<>();
        for (int number : List.of(Math.min(first, second), Math.max(first, second))) {
            merged.addAll(Objects.requireNonNullElse(groups.remove(number), Set.of()));
        }
        merged.add(left);
        merged.add(right);
        for (Symbol column : merged) {
            numbers.put(column, nextNumber);
        }
        groups.put(nextNumber++, merged);
    }

    Collection<Set<Symbol>> all() {
        return groups.values();
    }
}
