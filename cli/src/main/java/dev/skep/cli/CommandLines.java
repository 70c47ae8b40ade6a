package dev.skep.cli;

import dev.skep.cli.shell.Redaction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/// The habits that Hive's command lines share.
final class CommandLines {
    private CommandLines() {}

    /// The options of a shell: `-e`, `-f`, `-i`, `--hiveconf`, `--hivevar` and `own`. Long ones may have one dash,
    /// as schedulers write them.
    static CommandLine parseShell(Options own, List<String> arguments) throws ParseException {
        own.addOption("e", true, null)
                .addOption("f", true, null)
                .addOption("i", true, null)
                .addOption(null, "hiveconf", true, null)
                .addOption(null, "hivevar", true, null)
                .addOption(null, "version", false, null);
        CommandLine line = parse(own, arguments);
        for (String stray : line.getArgList()) {
            if (!stray.isBlank()) {
                throw new ParseException("Unexpected argument '" + Redaction.of(stray)
                        + "'. Put -e before statements, and -f before a file.");
            }
        }
        if (line.hasOption("e") && line.hasOption("f")) {
            throw new ParseException("The '-e' and '-f' options cannot be specified simultaneously");
        }
        return line;
    }

    static CommandLine parse(Options options, List<String> arguments) throws ParseException {
        return DefaultParser.builder()
                .setAllowPartialMatching(false)
                .setStripLeadingAndTrailingQuotes(false)
                .get()
                .parse(options, arguments.toArray(new String[0]));
    }

    static List<String> values(CommandLine line, String option) {
        return line.hasOption(option) ? List.of(line.getOptionValues(option)) : List.of();
    }

    /// The last value of a key wins, and as in Hive a key with no `=` is `true`.
    static Map<String, String> pairs(CommandLine line, List<String> names) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (Option option : line.getOptions()) {
            if (option.hasLongOpt()
                    && names.contains(option.getLongOpt())
                    && !option.getValue().isEmpty()) {
                String[] pair = option.getValue().split("=", 2);
                pairs.put(pair[0].strip(), pair.length == 2 ? pair[1] : "true");
            }
        }
        return pairs;
    }
}
