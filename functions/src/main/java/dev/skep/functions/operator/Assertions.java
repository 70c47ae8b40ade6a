package dev.skep.functions.operator;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.LongBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import org.jspecify.annotations.Nullable;

/// The function that stops a statement.
public final class Assertions {
    private Assertions() {}

    @Scalar(
            name = "assert_true",
            returns = "void",
            canFail = true,
            doc = "NULL if the condition is true; otherwise the statement fails.")
    @Example(sql = "assert_true(1 < 2)", result = "NULL")
    public static void assertTrue(@Nullable Boolean condition, LongBuilder out) {
        if (condition == null || !condition) {
            throw new SkepException(ErrorCode.INVALID_VALUE, "ASSERT_TRUE(): assertion failed.");
        }
    }
}
