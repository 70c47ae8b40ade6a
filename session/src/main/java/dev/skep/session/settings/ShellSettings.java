package dev.skep.session.settings;

import dev.skep.core.settings.Setting;
import java.util.List;

/// The keys that a shell acts on. They are declared here so that `SET` checks and lists them.
public final class ShellSettings {
    public static final Setting<Boolean> PRINT_HEADER = Setting.flag(
            "hive.cli.print.header", false, "Whether a script's results start with the names of the columns.");
    public static final Setting<Boolean> IGNORE_ERRORS =
            Setting.flag("hive.cli.errors.ignore", false, "Whether a script goes on after an error.");
    public static final Setting<Boolean> PRINT_DATABASE =
            Setting.flag("hive.cli.print.current.db", false, "Whether the prompt names the current database.");
    public static final Setting<Boolean> SILENT =
            Setting.flag("hive.session.silent", false, "Whether timings and routine notes are left out, as with -S.");

    static final List<Setting<?>> ALL = List.of(PRINT_HEADER, IGNORE_ERRORS, PRINT_DATABASE, SILENT);

    private ShellSettings() {}
}
