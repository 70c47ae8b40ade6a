package dev.skep.session;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Secrets;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.session.settings.Configuration;
import dev.skep.session.settings.KnownSettings;
import dev.skep.sql.tree.SessionStatement;
import dev.skep.sql.tree.SessionStatement.AddResources;
import dev.skep.sql.tree.SessionStatement.DeleteResources;
import dev.skep.sql.tree.SessionStatement.Dfs;
import dev.skep.sql.tree.SessionStatement.ListResources;
import dev.skep.sql.tree.SessionStatement.Reset;
import dev.skep.sql.tree.SessionStatement.ResourceKind;
import dev.skep.sql.tree.SessionStatement.SetTimeZone;
import dev.skep.sql.tree.SessionStatement.SetValue;
import dev.skep.sql.tree.SessionStatement.ShowValue;
import dev.skep.sql.tree.SessionStatement.ShowValues;
import dev.skep.tables.shell.FsShell;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/// `SET`, `RESET`, `dfs`, and the commands for a session's resources.
final class SessionCommands {
    private final Execution execution;
    private final Configuration configuration;

    SessionCommands(Execution execution) {
        this.execution = execution;
        this.configuration = execution.session().configuration();
    }

    void run(SessionStatement statement) {
        switch (statement) {
            case SetValue(String name, String value) -> {
                configuration.set(name, value);
                KnownSettings.warning(Configuration.settingKey(name), value).ifPresent(execution::tell);
            }
            case ShowValue(String name) ->
                execution.results().list("set", List.of(setting(name, configuration.read(name))));
            case ShowValues(boolean withDefaults) ->
                execution
                        .results()
                        .list(
                                "set",
                                Lists.map(
                                        configuration.list(withDefaults).entrySet(),
                                        entry -> setting(entry.getKey(), entry.getValue())));
            case Reset(List<String> keys, boolean toDefaults) -> configuration.reset(keys, toDefaults);
            case SetTimeZone(String zone) ->
                configuration.set(Environment.TIME_ZONE.key(), Objects.requireNonNullElse(zone, "LOCAL"));
            case Dfs(List<String> arguments) -> dfs(arguments, FsShell::run);
            case AddResources(ResourceKind kind, List<String> paths) -> {
                List<String> files = Lists.map(paths, path -> onDisk(kind, path));
                setResources(kind, new LinkedHashSet<>(Lists.concat(resources(kind), files)));
                execution.mention("Added resources: " + paths);
            }
            case DeleteResources(ResourceKind kind, List<String> paths) ->
                setResources(kind, Lists.filter(resources(kind), Predicate.not(named(kind, paths)::contains)));
            case ListResources(ResourceKind kind, List<String> paths) ->
                execution.results().list("resource", named(kind, paths));
        }
    }

    private String setting(String name, @Nullable String value) {
        if (value != null) {
            return Secrets.isSecret(name) ? name + " is a hidden config" : name + "=" + configuration.mask(value);
        }
        if (name.startsWith("hivevar:")
                || name.startsWith("env:")
                || name.startsWith("system:")
                || name.startsWith("hiveconf:")) {
            throw new SkepException(ErrorCode.INVALID_SETTING, name + " is undefined");
        }
        return name + " is undefined";
    }

    /// Refuses a command line that `dfs` would not understand, and does nothing else.
    void checkDfs(List<String> arguments) {
        try {
            dfs(arguments, FsShell::parse);
        } catch (SkepException e) {
            throw new SkepException(ErrorCode.SYNTAX, e.getMessage(), e.hint());
        }
    }

    private void dfs(List<String> arguments, ToIntBiFunction<FsShell, List<String>> action) {
        ByteArrayOutputStream problems = new ByteArrayOutputStream();
        int status;
        try (LineResult out = new LineResult(execution, "DFS Output")) {
            FsShell shell = new FsShell(
                    execution.files(),
                    execution.context().settings(),
                    execution.session().user(),
                    InputStream.nullInputStream(),
                    out,
                    problems);
            status = action.applyAsInt(shell, arguments);
        }
        List<String> said = problems.toString(StandardCharsets.UTF_8).lines().toList();
        if (status != 0) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    said.isEmpty()
                            ? "dfs " + String.join(" ", arguments) + " ended with exit code " + status
                            : said.getFirst(),
                    said.size() > 1
                            ? String.join("\n", said.subList(1, said.size())).replaceFirst("^Hint: ", "")
                            : null);
        }
        said.forEach(execution::tell);
    }

    /// As in Hive, resources are kept in a setting, which travels with every plan.
    private static String resourceKey(ResourceKind kind) {
        return Configuration.RESOURCE_PREFIX + kind.name().toLowerCase(Locale.ROOT) + "s.path";
    }

    private List<String> resources(ResourceKind kind) {
        String paths = configuration.get(resourceKey(kind));
        return paths == null || paths.isEmpty() ? List.of() : List.of(paths.split(","));
    }

    private void setResources(ResourceKind kind, Collection<String> paths) {
        configuration.set(resourceKey(kind), String.join(",", paths));
    }

    /// Those of the session's resources that are listed, or all if none is.
    private List<String> named(ResourceKind kind, List<String> paths) {
        List<String> wanted =
                Lists.map(paths, path -> execution.session().copies().lastKnown(path, kind == ResourceKind.ARCHIVE));
        return Lists.filter(resources(kind), resource -> paths.isEmpty() || wanted.contains(resource));
    }

    private String onDisk(ResourceKind kind, String path) {
        Path file = execution.session().copies().onDisk(path, kind == ResourceKind.ARCHIVE);
        if (!Files.exists(file)) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, path + " does not exist");
        }
        if (file.toString().contains(",")) {
            throw Refusals.invalid(null, "The path of a resource cannot hold a comma: " + path);
        }
        return file.toString();
    }
}
