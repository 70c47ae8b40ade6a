package dev.skep.cli;

import dev.skep.cli.shell.Streams;
import dev.skep.core.Lists;
import dev.skep.session.Installation;
import dev.skep.session.Skep;
import dev.skep.session.access.PrivateFiles;
import dev.skep.session.access.Users;
import java.util.List;

/// `skep user`, which manages the accounts of the server.
final class UserCommand {
    private static final int MISUSED = 2;

    private static final String USAGE = """
            usage: skep user add NAME [--admin] [--random]
                   skep user passwd NAME [--random]
                   skep user remove NAME
                   skep user list

            The password is asked for at the terminal, or is the first line of the standard input.
            With --random, one is made and printed. --admin grants the role admin.
            """;

    private UserCommand() {}

    static int run(List<String> arguments, Streams streams) {
        List<String> words = Lists.filter(arguments, word -> !word.startsWith("-"));
        List<String> flags = Lists.filter(arguments, word -> word.startsWith("-"));
        if (flags.contains("--help") || flags.contains("-h") || flags.contains("-H")) {
            streams.print(USAGE);
            return 0;
        }
        String verb = words.isEmpty() ? "" : words.getFirst();
        List<String> allowed = switch (verb) {
            case "add" -> List.of("--admin", "--random");
            case "passwd" -> List.of("--random");
            case "remove", "list" -> List.of();
            default -> null;
        };
        if (allowed == null || !allowed.containsAll(flags) || words.size() != (verb.equals("list") ? 1 : 2)) {
            streams.err().print(USAGE);
            return MISUSED;
        }
        try (Skep skep = Skep.open(Installation.home())) {
            PrivateFiles.close(skep.home());
            switch (verb) {
                case "list" ->
                    skep.users()
                            .list()
                            .forEach(user -> streams.print(user.name() + "\t" + String.join(",", user.roles()) + "\n"));
                case "remove" -> remove(skep, Users.name(words.getLast()), streams);
                default -> setPassword(skep, verb.equals("add"), Users.name(words.getLast()), flags, streams);
            }
        }
        return 0;
    }

    private static void setPassword(Skep skep, boolean isNew, String name, List<String> flags, Streams streams) {
        boolean random = flags.contains("--random");
        String password = random ? Users.randomPassword() : Passwords.askNew(name);
        if (isNew) {
            skep.users().add(name, password, flags.contains("--admin"));
        } else {
            skep.users().setPassword(name, password);
        }
        if (random) {
            streams.print(password + "\n");
        }
    }

    private static void remove(Skep skep, String name, Streams streams) {
        List<String> owned = skep.users().remove(name);
        if (!owned.isEmpty()) {
            streams.err()
                    .println("Warning: a later user called " + name + " would own " + String.join(", ", owned)
                            + ". ALTER ... SET OWNER gives them to another.");
        }
    }
}
