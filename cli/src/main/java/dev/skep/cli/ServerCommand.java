package dev.skep.cli;

import dev.skep.cli.shell.Streams;
import dev.skep.core.settings.Setting;
import dev.skep.server.SkepServer;
import dev.skep.server.WebSite;
import dev.skep.session.Installation;
import dev.skep.session.Skep;
import dev.skep.session.settings.ServerSettings;
import dev.skep.web.WebApp;
import java.io.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.jline.utils.Signals;

/// `skep server`, which runs until a signal stops it.
final class ServerCommand {
    private static final int BAD_USAGE = 1;
    private static final String USAGE = """
            Usage: skep server [options]

              --host <address>            Listen here (127.0.0.1)
              --port <port>               For Hive's clients, binary and HTTP (10000; 0 picks a free one)
              --web-port <port>           For the web page, its API, /health and /metrics (10002)
              --auth password|none        Whether to ask for passwords (password); none only on loopback
              --tls-keystore <file>       Use TLS, with the key in this PKCS12 or JKS file
              --tls-password-file <file>  The keystore's password is this file's first line
              --behind-tls-proxy          A proxy provides TLS
              --zookeeper <host:port,..>  Register there, for serviceDiscoveryMode=zooKeeper
              --metastore-port <port>     Also serve the metastore, to Spark, Trino and Hive; it has no sign-in
              --metastore-host <address>  Serve it here (127.0.0.1)
              --metastore-user <name>     Allow its clients what this user may do (read-only)
              --hiveconf <key=value>      Set a setting
              -h, --help                  Show this text
            """;

    /// The options that are short for a setting.
    private static final Map<String, Setting<?>> SHORTHANDS = Map.of(
            "host", ServerSettings.HOST,
            "port", ServerSettings.PORT,
            "web-port", ServerSettings.WEB_PORT,
            "metastore-port", ServerSettings.METASTORE_PORT,
            "metastore-host", ServerSettings.METASTORE_HOST,
            "metastore-user", ServerSettings.METASTORE_USER,
            "tls-keystore", ServerSettings.KEYSTORE,
            "zookeeper", ServerSettings.ZOOKEEPER);

    private ServerCommand() {}

    static int run(List<String> arguments, Streams streams) {
        CommandLine line;
        try {
            line = parse(arguments);
        } catch (ParseException e) {
            streams.err().print(e.getMessage() + "\n" + USAGE);
            return BAD_USAGE;
        }
        if (line.hasOption("help")) {
            streams.print(USAGE);
            return 0;
        }
        CompletableFuture<String> stop = new CompletableFuture<>();
        for (String signal : List.of("TERM", "INT")) {
            Signals.register(signal, () -> {
                if (!stop.complete(signal)) {
                    // Asked twice, it does not wait. A write that is cut short is undone by whoever comes next.
                    Runtime.getRuntime().halt(1);
                }
            });
        }
        boolean asksPasswords = !auth(line).equals("none");
        try (Skep skep = Skep.open(Installation.home(), settings(line));
                SkepServer server =
                        SkepServer.start(skep, asksPasswords, streams.err()::println, ServerCommand::site)) {
            StringBuilder ready = new StringBuilder("Skep " + Installation.version() + " is ready");
            ready.append(asksPasswords ? ".\n" : ", and asks for no password.\n");
            server.addresses()
                    .forEach(address -> ready.append("  ").append(address).append('\n'));
            skep.history()
                    .announce("A server is running as process "
                            + ProcessHandle.current().pid() + ":\n  " + String.join("\n  ", server.addresses()));
            streams.print(ready + server.welcome());
            streams.err().println("Stopping on SIG" + stop.join() + ".");
        }
        return 0;
    }

    private static WebSite site(WebSite.Host host) {
        String page = System.getProperty("skep.web.page");
        return new WebApp(
                host,
                page == null ? null : Path.of(page),
                System.console() instanceof Console console && console.isTerminal());
    }

    private static CommandLine parse(List<String> arguments) throws ParseException {
        Options options = new Options()
                .addOption(null, "auth", true, null)
                .addOption(null, "tls-password-file", true, null)
                .addOption(null, "behind-tls-proxy", false, null)
                .addOption(null, "hiveconf", true, null)
                .addOption("h", "help", false, null);
        SHORTHANDS.keySet().forEach(name -> options.addOption(null, name, true, null));
        CommandLine line = CommandLines.parse(options, arguments);
        if (!line.getArgList().isEmpty()) {
            throw new ParseException("Unexpected argument '" + line.getArgList().getFirst() + "'");
        }
        if (!List.of("password", "none").contains(auth(line))) {
            throw new ParseException("--auth takes password or none");
        }
        if ((line.hasOption("metastore-user") || line.hasOption("metastore-host"))
                && !line.hasOption("metastore-port")) {
            throw new ParseException("--metastore-user and --metastore-host need --metastore-port");
        }
        return line;
    }

    private static String auth(CommandLine line) {
        return line.getOptionValue("auth", "password").toLowerCase(Locale.ROOT);
    }

    private static Map<String, String> settings(CommandLine line) {
        Map<String, String> settings = CommandLines.pairs(line, List.of("hiveconf"));
        SHORTHANDS.forEach((name, setting) -> {
            if (line.hasOption(name)) {
                settings.put(setting.key(), line.getOptionValue(name));
            }
        });
        Map.of(
                        "tls-keystore", ServerSettings.TLS,
                        "behind-tls-proxy", ServerSettings.TLS_PROXY,
                        "zookeeper", ServerSettings.DISCOVERY)
                .forEach((name, flag) -> {
                    if (line.hasOption(name)) {
                        settings.put(flag.key(), "true");
                    }
                });
        if (line.hasOption("tls-password-file")) {
            settings.put(
                    ServerSettings.KEYSTORE_PASSWORD.key(), Passwords.inFile(line.getOptionValue("tls-password-file")));
        }
        return settings;
    }
}
