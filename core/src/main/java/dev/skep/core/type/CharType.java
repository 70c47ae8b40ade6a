package dev.skep.core.type;

/// Text that is shown padded with spaces to `length` characters and compared without them.
public record CharType(int length) implements Type {
    public static final int MAX_LENGTH = 255;

    public CharType {
        Types.checkLength("char", length, MAX_LENGTH);
    }

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public String toString() {
        return "char(" + length + ")";
    }
}
