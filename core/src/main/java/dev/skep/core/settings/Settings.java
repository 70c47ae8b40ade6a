package dev.skep.core.settings;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/// The keys that have been set, with their values as typed. Immutable.
public record Settings(Map<String, String> values) implements Serializable {
    public static final Settings DEFAULTS = new Settings(Map.of());

    public Settings {
        values = Map.copyOf(values);
    }

    public <T> T get(Setting<T> setting) {
        return setting.parse(values.getOrDefault(setting.key(), setting.defaultValue()));
    }

    public Settings with(String key, String value) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(key, value);
        return new Settings(changed);
    }
}
