package dev.skep.cli.shell;

import dev.skep.core.settings.Setting;

/// The keys that the shell itself acts on.
public final class ShellSettings {
    static final Setting<Boolean> PRINT_HEADER = Setting.flag(
            "hive.cli.print.header", false, "Whether a script's results start with the names of the columns.");
    static final Setting<Boolean> IGNORE_ERRORS =
            Setting.flag("hive.cli.errors.ignore", false, "Whether a script goes on after an error.");
    static final Setting<Boolean> SILENT =
            Setting.flag("hive.session.silent", false, "Whether `OK` and timings are left out, as with -S.");

    private ShellSettings() {}
}
