package dev.skep.tables.shell;

/// A command line that does not fit its command.
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }
}
