package dev.skep.functions.row;

import dev.skep.core.Environment;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.BoundFunction;

/// A [State] that writes any value as the shell would show it.
public final class ValueText {
    private final ValueFormatter formatter;

    public ValueText(BoundFunction function, Environment environment) {
        formatter = new ValueFormatter(environment.zone());
    }

    public void write(Value value, BytesBuilder out) {
        formatter.write(value.type(), value.vector(), value.row(), out);
    }

    public String of(Value value) {
        return formatter.format(value.type(), value.vector(), value.row());
    }
}
