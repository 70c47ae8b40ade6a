package dev.skep.metastore.jdbc;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One row of a query's result. Columns count from 1, as in JDBC.
public final class Row {
    private final @Nullable Object[] values;

    Row(@Nullable Object[] values) {
        this.values = values;
    }

    @Nullable
    public Object[] values() {
        return values;
    }

    public boolean isNull(int column) {
        return values[column - 1] == null;
    }

    /// For a column that is never NULL.
    public String getString(int column) {
        return Objects.requireNonNull(getNullableString(column));
    }

    public @Nullable String getNullableString(int column) {
        return (String) values[column - 1];
    }

    /// Zero for NULL.
    public long getLong(int column) {
        return values[column - 1] instanceof Number number ? number.longValue() : 0;
    }

    /// Zero for NULL.
    public int getInt(int column) {
        return Math.toIntExact(getLong(column));
    }

    /// Zero for NULL.
    public double getDouble(int column) {
        return values[column - 1] instanceof Number number ? number.doubleValue() : 0;
    }

    /// For a column that is never NULL. The caller must not change the array.
    public byte[] getBytes(int column) {
        return (byte[]) Objects.requireNonNull(values[column - 1]);
    }
}
