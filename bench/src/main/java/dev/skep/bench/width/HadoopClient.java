package dev.skep.bench.width;

import dev.skep.bench.engine.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// Runs each `dfs` command as a whole process of `hadoop fs`.
record HadoopClient(Path home, Path log) implements Client {
    @Override
    public Tally run(List<String> scripts) throws IOException, InterruptedException {
        Tally all = Tally.NONE;
        for (String script : scripts) {
            Process process = Launcher.command(
                            home, script.replaceFirst("dfs", "hadoop fs").split(" ", -1))
                    .redirectError(log.toFile())
                    .start();
            all = all.plus(Lines.tally(process.getInputStream()));
            if (process.waitFor() != 0) {
                throw new IOException(Files.readString(log));
            }
        }
        return all;
    }

    @Override
    public void close() {}
}
