package dev.skep.core.error;

/// The kind, number and SQLSTATE that Hive's clients look for in each sort of failure.
public enum ErrorCode {
    SYNTAX(Kind.PARSE, 40000, "42000"),
    INVALID_STATEMENT(Kind.SEMANTIC, 40000, "42000"),
    NOT_SUPPORTED(Kind.SEMANTIC, 40000, "0A000"),
    LIMIT_EXCEEDED(Kind.SEMANTIC, 40000, "54000"),
    PARAMETER_COUNT(Kind.SEMANTIC, 40000, "07001"),
    ACCESS_DENIED(Kind.SEMANTIC, 40000, "42000"),
    SIGN_IN_FAILED(Kind.EXECUTION, 1, "28000"),
    INVALID_SETTING(Kind.EXECUTION, 1, "42000"),
    TABLE_NOT_FOUND(Kind.SEMANTIC, 10001, "42S02"),
    COLUMN_NOT_FOUND(Kind.SEMANTIC, 10004, "42000"),
    PARTITION_NOT_FOUND(Kind.SEMANTIC, 10006, "42000"),
    PARTITION_EXISTS(Kind.SEMANTIC, 40000, "42000"),
    AMBIGUOUS_COLUMN(Kind.SEMANTIC, 10007, "42000"),
    FUNCTION_NOT_FOUND(Kind.SEMANTIC, 10011, "42000"),
    WRONG_ARGUMENTS(Kind.SEMANTIC, 10014, "42000"),
    NOT_IN_GROUP_BY(Kind.SEMANTIC, 10025, "42000"),
    DATABASE_NOT_FOUND(Kind.SEMANTIC, 10072, "42000"),
    TABLE_EXISTS(Kind.SEMANTIC, 10073, "42S02"),
    INVALID_COLUMN(Kind.SEMANTIC, 10002, "42000"),
    AMBIGUOUS_TABLE(Kind.SEMANTIC, 10008, "42000"),
    INVALID_TABLE_ALIAS(Kind.SEMANTIC, 10009, "42000"),
    INVALID_NUMBER(Kind.SEMANTIC, 10029, "42000"),
    DUPLICATE_COLUMN(Kind.SEMANTIC, 10036, "42000"),
    INVALID_DOT(Kind.SEMANTIC, 10042, "42000"),
    INSERT_COLUMN_COUNT(Kind.SEMANTIC, 10044, "42000"),
    MISPLACED_TABLE_FUNCTION(Kind.SEMANTIC, 10081, "42000"),
    WRONG_ALIAS_COUNT(Kind.SEMANTIC, 10083, "42000"),
    VIEW_COLUMN_COUNT(Kind.SEMANTIC, 10089, "42000"),
    WRITE_TO_VIEW(Kind.SEMANTIC, 10090, "42000"),
    DYNAMIC_BEFORE_STATIC(Kind.SEMANTIC, 10094, "42000"),
    DYNAMIC_PARTITIONS_OFF(Kind.SEMANTIC, 10095, "42000"),
    DYNAMIC_PARTITIONS_STRICT(Kind.SEMANTIC, 10096, "42000"),
    MISPLACED_AGGREGATE(Kind.SEMANTIC, 10128, "42000"),
    GROUP_BY_POSITION(Kind.SEMANTIC, 10220, "42000"),
    ORDER_BY_POSITION(Kind.SEMANTIC, 10221, "42000"),
    MISSING_OVER(Kind.SEMANTIC, 10247, "42000"),
    INVALID_SUBQUERY(Kind.SEMANTIC, 10250, "42000"),
    UPDATE_OF_PARTITION_KEY(Kind.SEMANTIC, 10292, "42000"),
    NOT_TRANSACTIONAL(Kind.SEMANTIC, 10297, "42000"),
    UPDATE_OF_BUCKET_KEY(Kind.SEMANTIC, 10302, "42000"),
    INSERT_ONLY(Kind.SEMANTIC, 10414, "42000"),
    DATABASE_EXISTS(Kind.EXECUTION, 10242, "42000"),
    INVALID_VALUE(Kind.EXECUTION, 2, "22000"),
    OVERFLOW(Kind.EXECUTION, 2, "22003"),
    TOO_MANY_ROWS(Kind.EXECUTION, 2, "21000"),
    SCRIPT_NOT_STARTED(Kind.EXECUTION, 20000, "38000"),
    SCRIPT_FAILED(Kind.EXECUTION, 20003, "38000"),
    FUNCTION_FAILED(Kind.EXECUTION, 2, "38000"),
    BAD_FILE(Kind.EXECUTION, 2, "58030"),
    FILE_SYSTEM(Kind.EXECUTION, 1, "58030"),
    CANNOT_CONNECT(Kind.EXECUTION, 1, "08001"),
    /// A write found higher ids than its own in a folder from elsewhere. It will get a higher one next time.
    STALE_WRITE_ID(Kind.EXECUTION, 1, "40001"),
    CLUSTER(Kind.EXECUTION, 30041, "08S01"),
    /// A cluster lost some rows of a stage, and computed different ones in their place.
    LOST_ROWS(Kind.EXECUTION, 2, "40001"),
    METASTORE(Kind.EXECUTION, 1, "08S01"),
    OUT_OF_MEMORY(Kind.EXECUTION, 2, "53200"),
    CANCELLED(Kind.EXECUTION, 130, "HY008"),
    TIMED_OUT(Kind.EXECUTION, 2, "HYT00"),
    SESSION_REFUSED(Kind.EXECUTION, 1, "08004"),
    INVALID_HANDLE(Kind.EXECUTION, 1, "08S01"),
    /// This and the next three are of the web API.
    INVALID_REQUEST(Kind.EXECUTION, 1, "HY000"),
    NOT_FOUND(Kind.EXECUTION, 1, "HY000"),
    FILE_EXISTS(Kind.EXECUTION, 1, "HY000"),
    TOO_MANY_REQUESTS(Kind.EXECUTION, 1, "HY000"),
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
