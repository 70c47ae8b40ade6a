package dev.skep.formats.parquet;

/// Which of a leaf's level entries start a slot in the vector of some field above it: there is one for each row, or
/// for each element of the nearest list around that field.
record Slot(int definition, int repetition) {
    static final Slot ROW = new Slot(0, 0);

    static Slot of(SchemaNode repeated) {
        return new Slot(repeated.definition(), repeated.repetition());
    }

    boolean startsAt(int definitionLevel, int repetitionLevel) {
        return definitionLevel >= definition && repetitionLevel <= repetition;
    }
}
