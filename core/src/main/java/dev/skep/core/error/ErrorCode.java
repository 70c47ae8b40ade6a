package dev.skep.core.error;

/// The kind, number and SQLSTATE that Hive's clients look for in each sort of failure.
public enum ErrorCode {
    SYNTAX(Kind.PARSE, 40000, "42000"),
    INVALID_STATEMENT(Kind.SEMANTIC, 40000, "42000"),
    NOT_SUPPORTED(Kind.SEMANTIC, 40000, "0A000"),
    LIMIT_EXCEEDED(Kind.SEMANTIC, 40000, "54000"),
    INVALID_SETTING(Kind.EXECUTION, 1, "42000"),
    TABLE_NOT_FOUND(Kind.SEMANTIC, 10001, "42S02"),
    COLUMN_NOT_FOUND(Kind.SEMANTIC, 10004, "42000"),
    PARTITION_NOT_FOUND(Kind.SEMANTIC, 10006, "42000"),
    AMBIGUOUS_COLUMN(Kind.SEMANTIC, 10007, "42000"),
    FUNCTION_NOT_FOUND(Kind.SEMANTIC, 10011, "42000"),
    WRONG_ARGUMENTS(Kind.SEMANTIC, 10014, "42000"),
    NOT_IN_GROUP_BY(Kind.SEMANTIC, 10025, "42000"),
    DATABASE_NOT_FOUND(Kind.SEMANTIC, 10072, "42000"),
    TABLE_EXISTS(Kind.SEMANTIC, 10073, "42S02"),
    DATABASE_EXISTS(Kind.EXECUTION, 10242, "42000"),
    INVALID_VALUE(Kind.EXECUTION, 2, "22000"),
    OVERFLOW(Kind.EXECUTION, 2, "22003"),
    TOO_MANY_ROWS(Kind.EXECUTION, 2, "21000"),
    BAD_FILE(Kind.EXECUTION, 2, "58030"),
    FILE_SYSTEM(Kind.EXECUTION, 1, "58030"),
    METASTORE(Kind.EXECUTION, 1, "08S01"),
    OUT_OF_MEMORY(Kind.EXECUTION, 2, "53200"),
    CANCELLED(Kind.EXECUTION, 130, "HY008"),
    INTERNAL(Kind.EXECUTION, 40000, "XX000");

    /// The stage at which a statement failed.
    public enum Kind {
        PARSE,
        SEMANTIC,
        EXECUTION
    }

    private final Kind kind;
    private final int number;
    private final String sqlState;

    ErrorCode(Kind kind, int number, String sqlState) {
        this.kind = kind;
        this.number = number;
        this.sqlState = sqlState;
    }

    public Kind kind() {
        return kind;
    }

    /// Hive's error number; modulo 256 it is the shell's exit code.
    public int number() {
        return number;
    }

    public String sqlState() {
        return sqlState;
    }
}
