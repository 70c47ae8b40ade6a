package dev.skep.bench.width;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Skep's shell, Beeline or Hive's shell, which stays up and is fed through a pipe.
final class ShellClient implements Client {
    /// A setting whose value is asked for after the statements, so that its line marks the end of their output.
    private static final String MARK = "bench.done";

    private static final byte[] MARK_LINE = (MARK + "=").getBytes(UTF_8);

    /// Hive's shell repeats its input after this.
    private static final byte[] PROMPT = "hive> ".getBytes(UTF_8);

    private static final Pattern FAILURE = Pattern.compile("(?m)^(FAILED|Failed with|Error|Command .*failed).{0,500}");

    private final Process process;
    private final Writer input;
    private final Lines output;
    private final InputStream errors;

    ShellClient(ProcessBuilder command, Path log) throws IOException, InterruptedException {
        process = command.redirectError(log.toFile()).start();
        input = process.outputWriter(UTF_8);
        output = new Lines(process.getInputStream());
        errors = Files.newInputStream(log);
        run(List.of("SET " + MARK + "=true"));
    }

    @Override
    public Tally run(List<String> scripts) throws IOException, InterruptedException {
        // Neither pipe holds much, so one thread cannot serve both.
        Thread feeder = Thread.startVirtualThread(() -> feed(String.join(THEN, scripts) + THEN + "SET " + MARK + THEN));
        long rows = 0;
        long sum = 0;
        boolean alive;
        while ((alive = output.next()) && !output.startsWith(MARK_LINE)) {
            if (!output.startsWith(PROMPT)) {
                rows++;
                sum += output.number(0);
            }
        }
        feeder.join();
        String messages = new String(errors.readAllBytes(), UTF_8);
        Matcher failure = FAILURE.matcher(messages);
        if (failure.find()) {
            throw new IOException(failure.group());
        }
        if (!alive) {
            throw new IOException("The shell has ended. " + messages);
        }
        return new Tally(rows, sum);
    }

    private void feed(String text) {
        try {
            input.append(text).flush();
        } catch (IOException _) {
            // The shell has ended, as the reader of its output finds too.
        }
    }

    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit().join();
        errors.close();
    }
}
