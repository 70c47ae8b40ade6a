package dev.skep.core.type;

/// Text of at most `length` characters.
public record VarcharType(int length) implements Type {
    public static final int MAX_LENGTH = 65535;

    public VarcharType {
        Types.checkLength("varchar", length, MAX_LENGTH);
    }

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public String toString() {
        return "varchar(" + length + ")";
    }
}
