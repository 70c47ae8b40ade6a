package dev.skep.stages.task;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.settings.Settings;
import dev.skep.core.settings.SkepSettings;
import dev.skep.functions.context.SurrogateKeys;
import dev.skep.functions.user.UserFunction;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/// Fits a stage's code to the executor that runs it, and tells the driver which of its files that takes.
///
/// @param copies the executor's copy of each of the driver's [#filesOf]
/// @param keys the count that all of a task's calls of `surrogate_key` share
public record Localizer(Function<String, Path> copies, AtomicLong keys, int tasks) {
    private static final String ADDED_FILES = "hive.added.files.path";
    private static final String ADDED_ARCHIVES = "hive.added.archives.path";

    /// The files on the driver's disk that one object of a stage's code needs.
    public static List<Path> filesOf(Object part) {
        return switch (part) {
            case UserFunction function -> Lists.map(function.jars(), Path::of);
            case Environment environment -> environment.addedFiles();
            case Code.Site site -> Lists.map(site.hadoopFiles(), Path::of);
            default -> List.of();
        };
    }

    /// One object of the code, with this executor's paths and this task's count.
    public Object adapt(Object part) {
        return switch (part) {
            case UserFunction function -> new UserFunction(function.name(), function.className(), local(function));
            case SurrogateKeys.Source source -> new SurrogateKeys.Source(source.writeId(), keys, tasks);
            case Code.Site site -> new Code.Site(site.home(), local(site));
            case Environment environment -> environment.with(settings(environment));
            default -> part;
        };
    }

    /// A task has one core, and one thread gives its rows the same order in every attempt.
    private Settings settings(Environment environment) {
        Settings settings = environment.settings().with(SkepSettings.THREADS.key(), "1");
        return environment.addedFiles().isEmpty()
                ? settings
                : settings.with(ADDED_FILES, String.join(",", local(environment)))
                        .with(ADDED_ARCHIVES, "");
    }

    private List<String> local(Object part) {
        return Lists.map(filesOf(part), file -> copies.apply(file.toString()).toString());
    }
}
