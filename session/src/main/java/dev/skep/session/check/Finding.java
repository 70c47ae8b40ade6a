package dev.skep.session.check;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import org.jspecify.annotations.Nullable;

/// Something to know about one statement of a script.
///
/// @param detail for a refusal, the error that a real run would give
public record Finding(Kind kind, SkepException detail) {
    public enum Kind {
        REFUSED,
        /// It sets a key on which Skep does not act.
        IGNORED,
        /// Whether it would run depends on files, rows or code.
        UNCHECKED,
        /// It needs what an earlier statement would have made, and that one has a finding already.
        DEPENDENT
    }

    public static Finding of(Kind kind, String message, @Nullable String hint) {
        return new Finding(kind, new SkepException(ErrorCode.INVALID_STATEMENT, message, hint));
    }
}
