package dev.skep.tables.shell;

import dev.skep.core.Lists;
import dev.skep.core.error.Spelling;
import dev.skep.core.settings.Settings;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Locations;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Runs `hadoop fs` commands, with Hadoop's options, output and exit codes.
public final class FsShell {
    /// What Hadoop exits with when it does not understand a command line.
    public static final int USAGE_ERROR = 255;

    private static final Set<String> NEED_HADOOP = Set.of(
            "appendToFile",
            "checksum",
            "chgrp",
            "chown",
            "concat",
            "createSnapshot",
            "deleteSnapshot",
            "df",
            "expunge",
            "find",
            "getfacl",
            "getfattr",
            "moveToLocal",
            "renameSnapshot",
            "setfacl",
            "setfattr",
            "setrep",
            "stat",
            "touch",
            "truncate");

    /// Older names, which scripts still use.
    private static final Map<String, List<String>> ALIASES =
            Map.of("-rmr", List.of("-rm", "-r"), "-lsr", List.of("-ls", "-R"), "-dus", List.of("-du", "-s"));

    private final FileSystem files;
    private final Settings settings;
    private final String user;
    private final Streams streams;

    public FsShell(
            FileSystem files, Settings settings, String user, InputStream in, OutputStream out, OutputStream err) {
        this.files = files;
        this.settings = settings;
        this.user = user;
        this.streams = new Streams(in, out, err);
    }

    /// @param arguments what follows `hadoop fs`, such as `-ls` and `/data`
    /// @return the exit code
    public int run(List<String> arguments) {
        return run(arguments, true);
    }

    /// As [#run], but stops once it has understood the command line.
    public int parse(List<String> arguments) {
        return run(arguments, false);
    }

    private int run(List<String> arguments, boolean carryOut) {
        Deque<String> rest = new ArrayDeque<>(arguments);
        Settings configured = takeGenericOptions(rest);
        if (rest.isEmpty()) {
            streams.complain(usage(List.of()));
            return USAGE_ERROR;
        }
        String first = rest.pop();
        List<String> words = Lists.concat(ALIASES.getOrDefault(first, List.of(first)), rest);
        String name = words.getFirst().startsWith("-") ? words.getFirst().substring(1) : "";
        Command command = Command.named(name);
        try {
            if (name.equals("help") || name.equals("usage")) {
                streams.println(usage(rest));
                streams.flush();
                return 0;
            }
            if (command == null) {
                return refuse(first, name);
            }
            Invocation call = new Invocation(
                    command,
                    words.subList(1, words.size()),
                    files.configuredBy(() -> configured),
                    configured,
                    user,
                    streams);
            if (carryOut) {
                call.attempt(() -> command.run(call));
            }
            streams.flush();
            return call.exitCode();
        } catch (UsageException e) {
            streams.complain(first + ": " + e.getMessage() + "\n" + usage(List.of(name)));
            return USAGE_ERROR;
        } catch (UncheckedIOException e) {
            streams.complain(name + ": Unable to write to output stream.");
            return 1;
        }
    }

    private Settings takeGenericOptions(Deque<String> arguments) {
        Settings configured = settings;
        while (arguments.size() > 1
                && (arguments.getFirst().startsWith("-D")
                        || arguments.getFirst().equals("-fs"))) {
            String option = arguments.pop();
            String value = option.equals("-D") || option.equals("-fs") ? arguments.pop() : option.substring(2);
            int equals = value.indexOf('=');
            if (option.equals("-fs")) {
                configured = configured.with(Locations.DEFAULT_FILE_SYSTEM.key(), value);
            } else if (equals > 0) {
                configured = configured.with(value.substring(0, equals), value.substring(equals + 1));
            }
        }
        return configured;
    }

    private int refuse(String typed, String name) {
        if (NEED_HADOOP.contains(name)) {
            streams.complain(
                    typed + ": This command needs a real Hadoop. 'hadoop fs -help' lists those that Skep has.");
        } else {
            List<String> known = Lists.map(List.of(Command.values()), command -> "-" + command.word());
            streams.complain(typed + ": Unknown command\n" + Spelling.hint(typed, known, usage(List.of())));
        }
        return USAGE_ERROR;
    }

    private static String usage(Collection<String> names) {
        List<String> lines = new ArrayList<>();
        for (Command command : Command.values()) {
            if (names.contains(command.word())) {
                lines.add("Usage: hadoop fs [generic options] " + command.usage());
            }
        }
        if (lines.isEmpty()) {
            lines.add("Usage: hadoop fs [-D <property=value>] [-fs <file:///|skep:///|hdfs://namenode:port>]");
            lines.addAll(Lists.map(List.of(Command.values()), command -> "\t[" + command.usage() + "]"));
        }
        return String.join("\n", lines);
    }
}
