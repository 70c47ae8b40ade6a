package dev.skep.tables.shell;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Glob;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/// One run of a command: its options and operands, the paths that they name, and whether anything has failed.
final class Invocation {
    final FileSystem files;
    final Streams streams;

    private final Command command;
    private final Settings settings;
    private final String user;
    private final Map<String, Long> options = new HashMap<>();
    private final List<String> operands;
    private int exitCode;

    Invocation(Command command, List<String> words, FileSystem files, Settings settings, String user, Streams streams) {
        this.command = command;
        this.files = files;
        this.settings = settings;
        this.user = user;
        this.streams = streams;
        Deque<String> rest = new ArrayDeque<>(words);
        takeOptions(rest);
        this.operands = List.copyOf(rest);
        if (operands.size() < command.leastOperands()) {
            throw new UsageException(
                    "Not enough arguments: expected " + command.leastOperands() + " but got " + operands.size());
        }
    }

    private void takeOptions(Deque<String> words) {
        while (!words.isEmpty()
                && words.getFirst().startsWith("-")
                && words.getFirst().length() > 1) {
            String option = words.getFirst().substring(1);
            boolean takesNumber = command.options().contains(option + "=");
            boolean known = takesNumber || command.options().contains(option);
            if (!known && command == Command.CHMOD && !option.equals("-")) {
                return; // A mode such as -w.
            }
            words.pop();
            if (option.equals("-")) {
                return;
            }
            if (!known) {
                throw new UsageException("Illegal option -" + option);
            }
            if (takesNumber && (words.isEmpty() || !words.getFirst().matches("\\d{1,9}"))) {
                throw new UsageException("-" + option + " takes a number");
            }
            options.put(option, takesNumber ? Long.parseLong(words.pop()) : 0);
        }
    }

    boolean has(String option) {
        return options.containsKey(option);
    }

    long number(String option, long otherwise) {
        return options.getOrDefault(option, otherwise);
    }

    List<String> operands() {
        return operands;
    }

    List<String> operandsOrHere() {
        return operands.isEmpty() ? List.of(".") : operands;
    }

    String onlyOperand() {
        if (operands.size() > 1) {
            throw new UsageException("Too many arguments: expected 1 but got " + operands.size());
        }
        return operands.getFirst();
    }

    Location resolve(String path, boolean local) {
        return local ? Locations.resolveLocal(path) : Locations.resolve(path, settings, user);
    }

    /// What a path or pattern names, if anything.
    List<Item> matches(String path, boolean local) {
        Location pattern = resolve(path, local);
        Location here = resolve(".", local);
        return Lists.map(Glob.expand(files, pattern), match -> {
            Location found = match.location();
            if (found.equals(pattern)) {
                boolean trailingSlash = path.endsWith("/") && !found.isRoot();
                return new Item(trailingSlash ? path.substring(0, path.length() - 1) : path, match);
            }
            if (Location.hasScheme(path)) {
                return new Item(found.scheme() + "://" + found.authority() + found.path(), match);
            }
            boolean relative = !path.startsWith("/") && here.contains(found) && !here.equals(found);
            return new Item(
                    relative ? found.moved(here, here.resolve("/")).path().substring(1) : found.path(), match);
        });
    }

    /// As [#matches], but it is a failure if there are none.
    List<Item> existing(String path, boolean local) {
        List<Item> items = matches(path, local);
        if (items.isEmpty()) {
            String hint = local ? null : Locations.diskHint(files, resolve(path, false), user);
            throw new SkepException(ErrorCode.FILE_SYSTEM, "`" + path + "': No such file or directory", hint);
        }
        return items;
    }

    /// Runs `action` on all that `paths` name. A failure is reported, and the rest go on.
    void forEach(List<String> paths, Consumer<Item> action) {
        for (String path : paths) {
            attempt(() -> existing(path, false).forEach(item -> attempt(() -> action.accept(item))));
        }
    }

    /// The entries of a folder, without Skep's own working files.
    List<Item> children(Item folder) {
        return Lists.map(
                files.list(folder.location(), name -> !name.startsWith(".skep-")),
                entry -> new Item(Item.join(folder.shown(), entry.name()), entry));
    }

    void attempt(Runnable work) {
        try {
            work.run();
        } catch (SkepException e) {
            report(e);
        }
    }

    void report(SkepException failure) {
        streams.complain(command.word() + ": " + failure.getMessage()
                + (failure.hint() == null ? "" : "\nHint: " + failure.hint()));
        fail();
    }

    static SkepException problem(String path, String reason) {
        return new SkepException(ErrorCode.FILE_SYSTEM, "`" + path + "': " + reason);
    }

    /// A number of bytes, in the short form if the command has `-h`.
    String size(long bytes) {
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        if (!has("h") || unit <= 0) {
            return Long.toString(bytes);
        }
        if (Long.numberOfTrailingZeros(bytes) >= 10 * unit) {
            return (bytes >> 10 * unit) + " " + "KMGTPE".charAt(unit - 1);
        }
        double scaled = (double) bytes / (1L << 10 * unit);
        return scaled >= 1023.95
                ? "1.0 " + "KMGTPE".charAt(unit)
                : String.format(Locale.ROOT, "%.1f %c", scaled, "KMGTPE".charAt(unit - 1));
    }

    void fail() {
        exitCode = 1;
    }

    int exitCode() {
        return exitCode;
    }
}
