package dev.skep.functions.planned;

import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.Value;
import org.jspecify.annotations.Nullable;

/// `nullif` of a value that must be computed only once.
public final class NullIf {
    private NullIf() {}

    @Scalar(name = "$null_if", returns = "T", doc = "NULL if `value` equals `unwanted`, and otherwise `value`.")
    public static @Nullable Value nullIf(@Sql("T") Value value, @Sql("T") @Nullable Value unwanted) {
        return unwanted != null && value.compareTo(unwanted) == 0 ? null : value;
    }
}
