package dev.skep.cli.shell;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Rehearsal;
import dev.skep.session.check.Finding;
import dev.skep.sql.ScriptSplitter;
import dev.skep.sql.ScriptSplitter.Piece;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The personality of `skep check`: it reads a script as the shell does, and rehearses each statement.
public final class ScriptCheck extends ScriptRunner {
    private final Rehearsal rehearsal;
    private final CheckReport report;
    private int depth;
    private @Nullable IOException unreadSource;

    public ScriptCheck(Rehearsal rehearsal, CheckReport report, Streams streams) {
        super(streams, ScriptSplitter.Dialect.HIVE);
        this.rehearsal = rehearsal;
        this.report = report;
    }

    @Override
    protected int runPiece(Piece piece, @Nullable Path file) {
        String text = piece.text();
        Optional<Finding> finding = Optional.empty();
        if (isExit(text)) {
            exit();
        } else if (text.startsWith("!")) {
            finding = Optional.of(Finding.of(Finding.Kind.UNCHECKED, "A shell command is not run", null));
        } else if (sourcedFile(text) instanceof String sourced) {
            finding = follow(sourced);
        } else {
            finding = rehearsal.check(text);
        }
        report.add(String.valueOf(file), piece.line(), finding.orElse(null), rehearsal::mask);
        return 0;
    }

    private Optional<Finding> follow(String sourced) {
        depth++;
        try {
            source(rehearsal.substitute(sourced));
            if (unreadSource instanceof IOException failure) {
                unreadSource = null;
                return Optional.of(Finding.of(
                        Finding.Kind.REFUSED,
                        "Cannot read " + failure.getMessage(),
                        "A relative path starts at the working folder, so check from the one in which the job runs."));
            }
            return Optional.empty();
        } catch (SkepException e) {
            // Scripts that source themselves would otherwise be read again at every level.
            if (depth > 1 && e.code() == ErrorCode.LIMIT_EXCEEDED) {
                throw e;
            }
            return Optional.of(new Finding(Finding.Kind.REFUSED, e));
        } finally {
            depth--;
        }
    }

    @Override
    protected int unreadable(IOException failure) {
        if (isInSourcedFile()) {
            unreadSource = failure;
        } else {
            streams().err().println("Cannot read " + failure.getMessage());
        }
        return 1;
    }

    @Override
    protected boolean goesOnAfterErrors() {
        return true;
    }

    @Override
    protected void cancelStatement() {}

    @Override
    public String prompt() {
        throw new UnsupportedOperationException("Nobody types at a check");
    }

    @Override
    public Names names() {
        throw new UnsupportedOperationException("Nobody types at a check");
    }
}
