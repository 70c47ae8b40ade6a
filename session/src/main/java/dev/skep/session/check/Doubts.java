package dev.skep.session.check;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// Judges the failures of rehearsed statements. It remembers what the rehearsal could not make as a real run would, so
/// that one fault is reported once, and what depends on rows or files is never called a refusal.
public final class Doubts {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}$ ]+)}");

    /// Errors that no earlier statement can have caused.
    private static final Set<ErrorCode> CERTAIN =
            Set.of(ErrorCode.SYNTAX, ErrorCode.NOT_SUPPORTED, ErrorCode.INVALID_SETTING);

    private static final Set<ErrorCode> OF_THE_MOMENT =
            Set.of(ErrorCode.FILE_SYSTEM, ErrorCode.BAD_FILE, ErrorCode.FUNCTION_FAILED);

    /// Those that a refused definition leads to.
    private static final Set<ErrorCode> CONSEQUENCES = Set.of(
            ErrorCode.TABLE_NOT_FOUND,
            ErrorCode.DATABASE_NOT_FOUND,
            ErrorCode.FUNCTION_NOT_FOUND,
            ErrorCode.COLUMN_NOT_FOUND,
            ErrorCode.PARTITION_NOT_FOUND,
            ErrorCode.TABLE_EXISTS,
            ErrorCode.DATABASE_EXISTS,
            ErrorCode.INSERT_COLUMN_COUNT,
            ErrorCode.NOT_TRANSACTIONAL);

    /// Names whose definitions were refused, and those that a real run may have defined in any way.
    private final Set<String> unmade = new HashSet<>();

    private final Set<String> unknown = new HashSet<>();
    private boolean importedUnnamed;
    private final Set<String> written = new HashSet<>();
    private final Set<String> explainedVariables = new HashSet<>();
    private boolean inWrongDatabase;

    /// A new script starts in the default database, and with no variables of its own.
    public void startScript() {
        inWrongDatabase = false;
        explainedVariables.clear();
    }

    /// @param text with the variables that have values substituted
    public Optional<Finding> passed(String text) {
        Mentions mentions = new Mentions(text);
        written.addAll(mentions.written());
        if (mentions.verb().equals("alter") && mentions.hasAnyOf(written)) {
            // A rename or an exchange takes partitions along.
            written.addAll(mentions.defined());
        }
        inWrongDatabase &= !mentions.verb().equals("use");
        if (mentions.verb().equals("create") && !inWrongDatabase && !mentions.hasAnyOf(Set.of("exists"))) {
            mentions.defined().forEach(unmade::remove);
            mentions.defined().forEach(unknown::remove);
        }
        List<String> variables = mentions.verb().equals("set") ? List.of() : variablesIn(text);
        return explainedVariables.addAll(variables)
                ? Optional.of(Finding.of(
                        Finding.Kind.UNCHECKED,
                        lacking(variables) + ", and stays in the text as it is",
                        remedy(variables)))
                : Optional.empty();
    }

    /// Notes that a statement which a real run may take has had no effect here.
    public void skipped(String text) {
        Mentions mentions = new Mentions(text);
        unknown.addAll(mentions.defined());
        written.addAll(mentions.written());
        importedUnnamed |=
                mentions.verb().equals("import") && mentions.defined().isEmpty();
    }

    public Finding failed(String text, SkepException error) {
        Mentions mentions = new Mentions(text);
        Finding finding = judge(text, mentions, error);
        inWrongDatabase |= mentions.verb().equals("use");
        boolean makes = !mentions.verb().equals("alter") && !mentions.verb().equals("drop");
        if (finding.kind() == Finding.Kind.UNCHECKED
                ? makes
                : finding.kind() == Finding.Kind.DEPENDENT && mentions.usesAnyOf(unknown)) {
            skipped(text);
        } else if (error.code() != ErrorCode.TABLE_EXISTS
                && error.code() != ErrorCode.DATABASE_EXISTS
                && (makes || finding.kind() != Finding.Kind.REFUSED || error.code() != ErrorCode.TABLE_NOT_FOUND)) {
            unmade.addAll(mentions.defined());
        }
        return finding;
    }

    private Finding judge(String text, Mentions mentions, SkepException error) {
        if (error.code() == ErrorCode.INTERNAL) {
            // Its hint names a log that goes with the rehearsal.
            return new Finding(
                    Finding.Kind.UNCHECKED,
                    new SkepException(error.code(), error.getMessage(), "This is a fault in Skep."));
        }
        List<String> variables = variablesIn(text);
        if (!variables.isEmpty() && error.code() != ErrorCode.NOT_SUPPORTED) {
            return new Finding(
                    explainedVariables.addAll(variables) ? Finding.Kind.REFUSED : Finding.Kind.DEPENDENT,
                    new SkepException(
                            error.code(),
                            error.position(),
                            lacking(variables) + ": " + error.getMessage(),
                            remedy(variables)));
        }
        if (isConsequence(mentions, error)) {
            return new Finding(Finding.Kind.DEPENDENT, error);
        }
        if (error.code() == ErrorCode.PARTITION_NOT_FOUND && mentions.hasAnyOf(written)) {
            return Finding.of(
                    Finding.Kind.UNCHECKED,
                    "It needs a partition that only an earlier statement's data can make",
                    null);
        }
        boolean ofTheMoment = OF_THE_MOMENT.contains(error.code())
                || (error.code() == ErrorCode.INVALID_STATEMENT && mentions.takesDefinitionFromFiles());
        return new Finding(ofTheMoment ? Finding.Kind.UNCHECKED : Finding.Kind.REFUSED, error);
    }

    private boolean isConsequence(Mentions mentions, SkepException error) {
        if (mentions.usesAnyOf(unknown)) {
            return !CERTAIN.contains(error.code());
        }
        boolean elsewhere = inWrongDatabase && !mentions.verb().equals("use");
        if (error.code() == ErrorCode.TABLE_NOT_FOUND) {
            return elsewhere || importedUnnamed || new Mentions(error.getMessage()).hasAnyOf(unmade);
        }
        return CONSEQUENCES.contains(error.code())
                && (elsewhere
                        || (error.code() == ErrorCode.TABLE_EXISTS
                                ? mentions.hasAnyOf(unmade)
                                : mentions.usesAnyOf(unmade)));
    }

    private static List<String> variablesIn(String text) {
        return text.contains("${")
                ? VARIABLE.matcher(text)
                        .results()
                        .map(match -> match.group(1))
                        .distinct()
                        .toList()
                : List.of();
    }

    private static String lacking(List<String> variables) {
        return String.join(", ", Lists.map(variables, name -> "${" + name + "}"))
                + (variables.size() == 1 ? " has" : " have") + " no value";
    }

    private static String remedy(List<String> variables) {
        return "Check with " + String.join(" and ", Lists.map(variables, Doubts::option)) + ", as the job is run.";
    }

    private static String option(String variable) {
        int colon = variable.indexOf(':');
        String name = variable.substring(colon + 1);
        return switch (variable.substring(0, colon + 1)) {
            case "hiveconf:" -> "--hiveconf " + name + "=...";
            case "env:" -> name + " in the environment";
            case "system:" -> "-D" + name + "=... in SKEP_JAVA_OPTS";
            default -> "--hivevar " + name + "=...";
        };
    }
}
