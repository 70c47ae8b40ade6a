package dev.skep.core.type;

/// The types that take no parameters.
public enum PrimitiveType implements Type {
    /// The type of a bare `NULL`.
    VOID("void", Layout.LONG),
    BOOLEAN("boolean", Layout.LONG),
    TINYINT("tinyint", Layout.LONG),
    SMALLINT("smallint", Layout.LONG),
    INT("int", Layout.LONG),
    BIGINT("bigint", Layout.LONG),
    FLOAT("float", Layout.DOUBLE),
    DOUBLE("double", Layout.DOUBLE),
    STRING("string", Layout.BYTES),
    BINARY("binary", Layout.BYTES),
    DATE("date", Layout.LONG),
    /// A wall-clock reading, counted from 1970-01-01 00:00 in the proleptic Gregorian calendar.
    TIMESTAMP("timestamp", Layout.WIDE),
    /// An instant, shown in the session's time zone.
    TIMESTAMP_LOCAL_TZ("timestamp with local time zone", Layout.WIDE),
    INTERVAL_YEAR_MONTH("interval_year_month", Layout.LONG),
    INTERVAL_DAY_TIME("interval_day_time", Layout.WIDE);

    private final String sqlName;
    private final Layout layout;

    PrimitiveType(String sqlName, Layout layout) {
        this.sqlName = sqlName;
        this.layout = layout;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public String toString() {
        return sqlName;
    }
}
