package dev.skep.cli.shell;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs `!command`. As in Hive no Unix shell reads it, so `!echo step 1 > 2` writes no file.
final class ExternalCommands {
    private Redirect input = Redirect.PIPE;
    private volatile @Nullable Process running;

    /// Until this is called commands read nothing, because the shell's own input may be the rest of the script.
    void shareInput() {
        input = Redirect.INHERIT;
    }

    /// Returns the command's exit code.
    int run(List<String> words) {
        if (words.isEmpty()) {
            throw new SkepException(ErrorCode.SYNTAX, "! names no command", "For example: !ls");
        }
        try {
            Process process =
                    new ProcessBuilder(words).inheritIO().redirectInput(input).start();
            running = process;
            process.getOutputStream().close();
            return process.waitFor();
        } catch (IOException e) {
            throw new SkepException(
                            ErrorCode.FILE_SYSTEM,
                            String.valueOf(e.getMessage()).strip(),
                            "For a shell's own commands, pipes and redirection, write !sh -c '...'.")
                    .causedBy(e);
        } catch (InterruptedException e) {
            stop();
            Thread.currentThread().interrupt();
            throw new SkepException(ErrorCode.CANCELLED, "The command was cancelled").causedBy(e);
        } finally {
            running = null;
        }
    }

    void stop() {
        Process process = running;
        if (process != null) {
            process.destroy();
        }
    }
}
