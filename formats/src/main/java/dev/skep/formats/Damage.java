package dev.skep.formats;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Thrown by a decoder that meets bytes which no writer would have written. Whoever knows the file adds its name.
public final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Damage(String reason) {
        super(reason);
    }

    public Damage(String reason, Throwable cause) {
        super(reason, cause);
    }

    public String reason() {
        return Objects.requireNonNull(getMessage());
    }

    /// Text from a damaged file, made fit for a message.
    public static String quote(String text) {
        String start = text.length() > 80 ? text.substring(0, 80) + "..." : text;
        return "'" + start.replaceAll("\\p{Cc}", "?") + "'";
    }

    /// A part of the footer or of a page's header that the format requires.
    public static <T> T required(@Nullable T part) {
        if (part == null) {
            throw new Damage("a header or the footer is incomplete");
        }
        return part;
    }

    public static void unless(boolean sound, String reason) {
        if (!sound) {
            throw new Damage(reason);
        }
    }
}
