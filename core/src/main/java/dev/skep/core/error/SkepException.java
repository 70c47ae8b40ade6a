package dev.skep.core.error;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// A failure that the user can act on: what is wrong, where, and what to try.
public final class SkepException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String problem;
    private final @Nullable Position position;
    private final @Nullable String hint;

    public SkepException(ErrorCode code, @Nullable Position position, String problem, @Nullable String hint) {
        super(problem);
        this.code = code;
        this.position = position;
        this.problem = problem;
        this.hint = hint;
    }

    public SkepException(ErrorCode code, String problem, @Nullable String hint) {
        this(code, null, problem, hint);
    }

    public SkepException(ErrorCode code, String problem) {
        this(code, null, problem, null);
    }

    public static SkepException notSupported(@Nullable Position position, String feature) {
        return new SkepException(ErrorCode.NOT_SUPPORTED, position, feature + " is not supported", null);
    }

    /// This error placed at `where`, unless it has a place already.
    public SkepException at(@Nullable Position where) {
        return position != null || where == null ? this : new SkepException(code, where, problem, hint).causedBy(this);
    }

    public SkepException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }

    public ErrorCode code() {
        return code;
    }

    public @Nullable Position position() {
        return position;
    }

    public @Nullable String hint() {
        return hint;
    }

    @Override
    public String getMessage() {
        return problem;
    }

    /// The line that follows `FAILED: `, in the form that Hive's clients match.
    public String headline() {
        String place = position == null ? "" : "Line " + position + " ";
        return switch (code.kind()) {
            case PARSE -> "ParseException " + place.toLowerCase(Locale.ROOT) + problem;
            case SEMANTIC ->
                "SemanticException " + (code.number() == 40000 ? "" : "[Error " + code.number() + "]: ") + place
                        + problem;
            case EXECUTION -> "Execution Error, return code " + code.number() + ". " + place + problem;
        };
    }
}
