package dev.skep.session.settings;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.SkepSettings;
import dev.skep.functions.cast.Casts;
import dev.skep.planner.analyzer.QuerySettings;
import dev.skep.planner.optimizer.rule.StrictChecks;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.write.WriteSettings;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/// Every key that some part of Skep acts on. These have defaults, and their values are checked when they are set.
public final class KnownSettings {
    private static final Map<String, Setting<?>> BY_KEY = index(List.of(
            SkepSettings.ALL,
            HiveSettings.ALL,
            QuerySettings.ALL,
            WriteSettings.ALL,
            StrictChecks.SETTINGS,
            Casts.SETTINGS,
            List.of(Environment.TIME_ZONE, Locations.DEFAULT_FILE_SYSTEM)));

    private KnownSettings() {}

    /// In the order of their keys.
    public static Collection<Setting<?>> all() {
        return BY_KEY.values();
    }

    public static Optional<Setting<?>> find(String key) {
        return Optional.ofNullable(BY_KEY.get(key));
    }

    static void check(String key, String value) {
        Setting<?> setting = BY_KEY.get(key);
        if (setting != null) {
            setting.parse(value);
        } else if (key.startsWith("skep.")) {
            throw unknown(key);
        }
    }

    public static SkepException unknown(String key) {
        return new SkepException(
                ErrorCode.INVALID_SETTING,
                "There is no setting " + key,
                Spelling.hint(key, BY_KEY.keySet(), "SET -v lists the settings."));
    }

    private static Map<String, Setting<?>> index(List<List<Setting<?>>> groups) {
        Map<String, Setting<?>> byKey = new TreeMap<>();
        for (List<Setting<?>> group : groups) {
            for (Setting<?> setting : group) {
                byKey.put(setting.key(), setting);
            }
        }
        return Collections.unmodifiableMap(byKey);
    }
}
