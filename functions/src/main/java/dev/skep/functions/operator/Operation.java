package dev.skep.functions.operator;

/// The binary arithmetic operators.
enum Operation {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    /// A remainder with the sign of the divisor.
    MODULUS("pmod"),
    INTEGER_DIVIDE("div");

    private final String sqlName;

    Operation(String sqlName) {
        this.sqlName = sqlName;
    }

    static Operation named(String name) {
        for (Operation operation : values()) {
            if (operation.sqlName.equals(name)) {
                return operation;
            }
        }
        throw new IllegalArgumentException(name);
    }

    /// Whether a zero on the right gives NULL.
    boolean divides() {
        return this != ADD && this != SUBTRACT && this != MULTIPLY;
    }

    @Override
    public String toString() {
        return sqlName;
    }
}
