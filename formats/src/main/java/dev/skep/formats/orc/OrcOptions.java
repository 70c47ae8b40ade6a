package dev.skep.formats.orc;

import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The settings that change how ORC files are decoded.
public record OrcOptions(boolean byPosition, int positionalLevels, boolean prolepticByDefault) {
    private static final Setting<Boolean> BY_POSITION = Setting.flag(
            "orc.force.positional.evolution", true, "Whether an ORC file's columns are found by position, not name.");
    private static final Setting<Long> POSITIONAL_LEVELS = Setting.number(
            "orc.force.positional.evolution.level", 1, "How many levels of nested ORC types are matched by position.");
    private static final Setting<Boolean> PROLEPTIC_BY_DEFAULT = Setting.flag(
            "orc.proleptic.gregorian.default",
            false,
            "Whether an ORC file that names no calendar is Gregorian before 1582, rather than Julian.");

    public static final List<Setting<?>> SETTINGS = List.of(BY_POSITION, POSITIONAL_LEVELS, PROLEPTIC_BY_DEFAULT);

    public static OrcOptions of(Settings session) {
        return of(Settings.DEFAULTS, session);
    }

    /// A table's property wins over the session's setting of the same name.
    static OrcOptions of(Settings table, Settings session) {
        return new OrcOptions(
                get(BY_POSITION, table, session),
                Math.clamp(get(POSITIONAL_LEVELS, table, session), 1, OrcType.MAX_DEPTH),
                get(PROLEPTIC_BY_DEFAULT, table, session));
    }

    /// Those of a table's properties that [#of] reads.
    static Settings among(Map<String, String> properties) {
        Map<String, String> kept = new HashMap<>(properties);
        kept.keySet().retainAll(List.of(BY_POSITION.key(), POSITIONAL_LEVELS.key(), PROLEPTIC_BY_DEFAULT.key()));
        return new Settings(kept);
    }

    private static <T> T get(Setting<T> setting, Settings table, Settings session) {
        return (table.values().containsKey(setting.key()) ? table : session).get(setting);
    }
}
