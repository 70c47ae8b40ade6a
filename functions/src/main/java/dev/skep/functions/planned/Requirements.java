package dev.skep.functions.planned;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Scalar;

/// Enforces a table's constraints.
public final class Requirements {
    private Requirements() {}

    @Scalar(name = "$require", doc = "True, or the error `problem` if `condition` is false.", canFail = true)
    public static boolean require(boolean condition, Bytes problem) {
        if (!condition) {
            throw new SkepException(ErrorCode.INVALID_VALUE, problem.toString(), "Nothing was written.");
        }
        return true;
    }
}
