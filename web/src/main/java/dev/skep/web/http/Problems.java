package dev.skep.web.http;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The failures of requests, and the statuses that they are answered with.
public final class Problems {
    private Problems() {}

    /// An error as JSON. Its place, if it has one, is in the text that was sent.
    public record Shown(
            ErrorCode code,
            String message,
            @Nullable String hint,
            @Nullable Integer from,
            @Nullable Integer to,
            @Nullable Integer line,
            @Nullable Integer column) {
        public static Shown of(SkepException failure) {
            return new Shown(failure.code(), failure.getMessage(), failure.hint(), null, null, null, null);
        }
    }

    public static SkepException invalid(String problem, @Nullable String hint) {
        return new SkepException(ErrorCode.INVALID_REQUEST, problem, hint);
    }

    /// Also for what is another user's, so that the two cannot be told apart.
    public static SkepException notFound(String what, @Nullable String hint) {
        return new SkepException(ErrorCode.NOT_FOUND, "There is no " + what, hint);
    }

    public static SkepException tooLarge(String problem, @Nullable String hint) {
        return new SkepException(ErrorCode.LIMIT_EXCEEDED, problem, hint);
    }

    public static <T> T required(@Nullable T value, String name) {
        if (value == null) {
            throw invalid("The request lacks " + name, null);
        }
        return value;
    }

    /// None for a list that was left out.
    public static <T> List<T> items(@Nullable List<T> list, String name) {
        return list == null ? List.of() : Lists.map(list, item -> required(item, "an item of " + name));
    }

    static int statusOf(ErrorCode code) {
        return switch (code) {
            case SIGN_IN_FAILED -> 401;
            case ACCESS_DENIED -> 403;
            case NOT_FOUND, TABLE_NOT_FOUND, DATABASE_NOT_FOUND -> 404;
            case LIMIT_EXCEEDED -> 413;
            case TOO_MANY_REQUESTS -> 429;
            case INTERNAL, METASTORE, OUT_OF_MEMORY -> 500;
            case SESSION_REFUSED -> 503;
            default -> 400;
        };
    }
}
