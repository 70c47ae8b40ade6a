package dev.skep.plan;

import dev.skep.core.type.Type;

/// Numbers the symbols and shared subplans of one statement.
public final class SymbolAllocator {
    private int nextId;

    public SymbolAllocator() {}

    /// For symbols that are added to a finished plan.
    public SymbolAllocator(int firstId) {
        nextId = firstId;
    }

    public Symbol create(String name, Type type) {
        return new Symbol(nextId(), name, type);
    }

    public Symbol copy(Symbol symbol) {
        return create(symbol.name(), symbol.type());
    }

    public int nextId() {
        return nextId++;
    }
}
