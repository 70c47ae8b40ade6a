package dev.skep.cli.shell;

import static dev.skep.core.text.Plurals.counted;

import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.session.check.Finding;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Prints findings as compilers do, with file and line first. Each is printed once, however many scripts source its
/// file.
public final class CheckReport {
    private final Streams streams;
    private final Set<String> reported = new HashSet<>();
    private final Map<Finding.Kind, Integer> counts = new EnumMap<>(Finding.Kind.class);

    /// For each ignored setting, the places that set it. The same few head most scripts.
    private final Map<String, List<String>> settings = new TreeMap<>();

    private int statements;
    private boolean unreadable;

    public CheckReport(Streams streams) {
        this.streams = streams;
    }

    /// @param line on which the statement starts
    void add(String file, int line, @Nullable Finding finding, UnaryOperator<String> mask) {
        statements++;
        if (finding == null) {
            return;
        }
        SkepException detail = finding.detail();
        String place = file + ":" + (detail.position() instanceof Position at ? line + at.line() - 1 : line);
        String message = mask.apply(detail.getMessage());
        if (!reported.add(place + message)) {
            return;
        }
        counts.merge(finding.kind(), 1, Integer::sum);
        String hint =
                detail.hint() instanceof String text ? "  " + mask.apply(text).replace("\n", "\n  ") + "\n" : "";
        switch (finding.kind()) {
            case REFUSED -> streams.print(place + ": refused: " + message + "\n" + hint);
            case UNCHECKED -> streams.print(place + ": unchecked: " + message + "\n" + hint);
            case IGNORED ->
                settings.computeIfAbsent(message, _ -> new ArrayList<>()).add(place);
            case DEPENDENT -> {}
        }
    }

    public void noteUnreadable() {
        unreadable = true;
    }

    public void finish(int scripts) {
        settings.forEach((message, places) -> streams.print(places.getFirst() + ": ignored: " + message
                + (places.size() == 1 ? "" : " (and in " + counted(places.size() - 1, "more place") + ")") + "\n"));
        int dependent = count(Finding.Kind.DEPENDENT);
        streams.print(counted(scripts, "script") + ", " + counted(statements, "statement") + ": "
                + count(Finding.Kind.REFUSED) + " refused, " + count(Finding.Kind.UNCHECKED) + " unchecked, "
                + (dependent == 0 ? "" : dependent + " more that depend on those, ")
                + counted(settings.size(), "setting") + " ignored\n");
    }

    public boolean hasRefusals() {
        return count(Finding.Kind.REFUSED) > 0;
    }

    public boolean hasUnreadable() {
        return unreadable;
    }

    private int count(Finding.Kind kind) {
        return counts.getOrDefault(kind, 0);
    }
}
