package dev.skep.session.settings;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Secrets;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.session.access.AllowedSettings;
import dev.skep.sql.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What `SET` changes and `${...}` reads. A name may start with `hiveconf:`, `hivevar:`, `system:` or `env:`.
public final class Configuration {
    /// How the keys begin that list the files, jars and archives that `ADD` has named.
    public static final String RESOURCE_PREFIX = "hive.added.";

    private static final String HIVEVAR = "hivevar:";
    private static final String SYSTEM = "system:";
    private static final String ENV = "env:";
    private static final List<String> SETTING_PREFIXES = List.of("hiveconf:", "metaconf:");

    private final Settings initial;
    private volatile Settings settings;

    /// By name with its namespace. System properties are set here too, so that one session never changes another.
    private final Map<String, String> variables = new ConcurrentHashMap<>();

    /// What a restricted user has set that nothing may act on.
    private final Map<String, String> inert = new ConcurrentHashMap<>();

    /// Also those of the environment, which may live on in other variables.
    private final Map<String, String> substitutedSecrets = new ConcurrentHashMap<>();

    private final BooleanSupplier restricted;

    /// @param restricted whether [AllowedSettings] apply
    public Configuration(Settings initial, BooleanSupplier restricted) {
        this.restricted = restricted;
        this.initial = initial;
        this.settings = initial;
    }

    /// The settings that sessions start with: the site file's, with its `${...}` filled in, under `overrides`.
    public static Settings startingFrom(Map<String, String> site, Map<String, String> overrides) {
        Map<String, String> values = new HashMap<>(site);
        values.putAll(overrides);
        Configuration unexpanded = new Configuration(new Settings(values), () -> false);
        values.replaceAll((_, value) -> Variables.substitute(value, unexpanded::siteVariable));
        values.forEach(KnownSettings::check);
        return new Settings(values);
    }

    public Settings settings() {
        return settings;
    }

    public void set(String name, String value) {
        if (name.startsWith(ENV)) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING, "env: variables cannot be set", "Use SET hivevar:name=value.");
        }
        String key = settingKey(name);
        if (!name.startsWith(HIVEVAR) && restricted.getAsBoolean() && !AllowedSettings.maySet(key)) {
            if (name.startsWith(SYSTEM) || !AllowedSettings.isHarmless(key)) {
                throw AllowedSettings.refusal("set", name);
            }
            inert.put(key, value);
            return;
        }
        if (name.startsWith(HIVEVAR) || name.startsWith(SYSTEM)) {
            variables.put(name, value);
            return;
        }
        KnownSettings.check(key, value);
        inert.remove(key);
        settings = settings.with(key, value);
    }

    /// Does `work` with `values` set, and then gives their names back what they had.
    public <T> T overlaid(Map<String, String> values, Supplier<T> work) {
        if (values.isEmpty()) {
            return work.get();
        }
        Map<String, String> settingsBefore = settings.values();
        Map<String, String> variablesBefore = Map.copyOf(variables);
        Map<String, String> inertBefore = Map.copyOf(inert);
        try {
            values.forEach(this::set);
            return work.get();
        } finally {
            Map<String, String> restored = new HashMap<>(settings.values());
            for (String name : values.keySet()) {
                restored.compute(settingKey(name), (key, _) -> settingsBefore.get(key));
                inert.compute(settingKey(name), (key, _) -> inertBefore.get(key));
                variables.compute(name, (key, _) -> variablesBefore.get(key));
            }
            settings = new Settings(restored);
        }
    }

    /// The value as the user may know it. What the operator has set and keeps from them counts as undefined.
    public @Nullable String read(String name) {
        if (name.startsWith(HIVEVAR)) {
            return get(name);
        }
        String key = settingKey(name);
        if (inert.get(key) instanceof String own) {
            return own;
        }
        if (name.startsWith(ENV) || name.startsWith(SYSTEM)) {
            if (restricted.getAsBoolean()) {
                throw AllowedSettings.refusal("read", name);
            }
            return get(name);
        }
        // The roles are asked for last, since that is a trip to the metastore.
        boolean isOperators = initial.values().containsKey(key) && !AllowedSettings.mayRead(key);
        return isOperators && restricted.getAsBoolean() ? null : get(name);
    }

    /// For Skep's own use; [#read] is for the user's.
    public @Nullable String get(String name) {
        if (name.startsWith(ENV)) {
            return System.getenv(name.substring(ENV.length()));
        }
        if (name.startsWith(HIVEVAR) || variables.containsKey(name)) {
            return variables.get(name);
        }
        if (name.startsWith(SYSTEM)) {
            return name.equals(SYSTEM) ? null : System.getProperty(name.substring(SYSTEM.length()));
        }
        String key = settingKey(name);
        String value = settings.values().get(key);
        return value != null
                ? value
                : KnownSettings.find(key).map(Setting::defaultValue).orElse(null);
    }

    /// What `SET` lists, by name.
    public Map<String, String> list(boolean withDefaults) {
        Map<String, String> values = new TreeMap<>(variables);
        if (withDefaults) {
            KnownSettings.all().forEach(setting -> values.put(setting.key(), setting.defaultValue()));
        }
        values.putAll(settings.values());
        if (restricted.getAsBoolean()) {
            values.keySet().removeIf(name -> !name.startsWith(HIVEVAR) && !AllowedSettings.mayRead(name));
        }
        values.putAll(inert);
        return values;
    }

    /// @param keys empty for all settings; variables and resources stay
    /// @param toDefaults whether to pass over the values that the session started with
    public void reset(List<String> keys, boolean toDefaults) {
        Map<String, String> values = new HashMap<>(settings.values());
        if (keys.isEmpty()) {
            values.keySet().removeIf(key -> !key.startsWith(RESOURCE_PREFIX));
            values.putAll(initial.values());
            inert.clear();
        }
        for (String name : keys) {
            variables.remove(name);
            inert.remove(settingKey(name));
            if (toDefaults
                    && initial.values().containsKey(settingKey(name))
                    && !AllowedSettings.maySet(settingKey(name))
                    && restricted.getAsBoolean()) {
                throw AllowedSettings.refusal("set", name);
            }
            values.compute(
                    settingKey(name),
                    (key, _) -> toDefaults ? null : initial.values().get(key));
        }
        settings = new Settings(values);
    }

    /// `text` as it may be shown or kept: without the secrets of this session's settings and variables.
    public String mask(String text) {
        Map<String, String> known = new HashMap<>(settings.values());
        known.putAll(variables);
        known.putAll(substitutedSecrets);
        return Secrets.mask(text, known);
    }

    public String substitute(String text) {
        return settings.get(HiveSettings.SUBSTITUTE_VARIABLES) ? Variables.substitute(text, this::variable) : text;
    }

    /// As in Hive, a bare name is a `hivevar`.
    private @Nullable String variable(String name) {
        String value = read(name.indexOf(':') >= 0 ? name : HIVEVAR + name);
        if (value != null && Secrets.isSecret(name)) {
            substitutedSecrets.put(name, value);
        }
        return value;
    }

    /// In Hadoop's files a bare name is a Java system property, or else another setting.
    private @Nullable String siteVariable(String name) {
        String value = get(name.startsWith("env.") ? ENV + name.substring(ENV.length()) : SYSTEM + name);
        return value != null ? value : get(name);
    }

    /// The key that a name in `SET` stands for.
    public static String settingKey(String name) {
        for (String prefix : SETTING_PREFIXES) {
            if (name.startsWith(prefix)) {
                return settingKey(name.substring(prefix.length()));
            }
        }
        // Hive 3 gave the metastore's keys second names.
        return name.startsWith("metastore.")
                        && KnownSettings.find("hive." + name).isPresent()
                ? "hive." + name
                : name;
    }
}
