package dev.skep.cli.shell;

import dev.skep.session.ResultListener;

/// How a shell shows what a statement produces.
public interface Display {
    /// Called as the statement starts.
    Output open(String statement);

    /// Shows one statement's rows and messages.
    interface Output extends ResultListener {
        /// Shows what is still held back. Called once, however the statement ends.
        ///
        /// @throws UncheckedIOException if the rows could not be written
        void finish(boolean succeeded);
    }
}
