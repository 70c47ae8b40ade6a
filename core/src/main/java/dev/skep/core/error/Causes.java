package dev.skep.core.error;

import dev.skep.core.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The chain of exceptions that a library has wrapped around what went wrong.
public final class Causes {
    /// A chain can be a circle.
    private static final int MOST = 10;

    private Causes() {}

    /// `failure` and its causes, the outermost first.
    public static List<Throwable> of(@Nullable Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MOST)
                .toList();
    }

    /// The [#firstLine] of each that adds something.
    public static String describe(@Nullable Throwable failure) {
        List<String> lines = new ArrayList<>();
        for (String line : Lists.map(of(failure), Causes::firstLine)) {
            if (!Lists.any(lines, earlier -> earlier.contains(line))) {
                lines.add(line);
            }
        }
        return String.join(": ", lines);
    }

    /// Of its message. What follows is often a server's stack trace.
    public static String firstLine(Throwable failure) {
        return Objects.requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName())
                .lines()
                .findFirst()
                .orElse("");
    }
}
