package dev.skep.formats.parquet;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Thrown by a decoder that meets bytes which no writer would have written. Whoever knows the file adds its name.
final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1;

    Damage(String reason) {
        super(reason);
    }

    Damage(String reason, Throwable cause) {
        super(reason, cause);
    }

    String reason() {
        return Objects.requireNonNull(getMessage());
    }

    /// A part of the footer or of a page's header that the format requires.
    static <T> T required(@Nullable T part) {
        if (part == null) {
            throw new Damage("a header or the footer is incomplete");
        }
        return part;
    }

    static void unless(boolean sound, String reason) {
        if (!sound) {
            throw new Damage(reason);
        }
    }
}
