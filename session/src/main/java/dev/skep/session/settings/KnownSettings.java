package dev.skep.session.settings;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.SkepSettings;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.avro.AvroOptions;
import dev.skep.formats.compression.OutputCompression;
import dev.skep.formats.orc.OrcOptions;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.mask.Masks;
import dev.skep.functions.operator.Arithmetic;
import dev.skep.functions.time.TimePattern;
import dev.skep.metastore.MetastoreSettings;
import dev.skep.planner.analyzer.QuerySettings;
import dev.skep.planner.optimizer.rule.StrictChecks;
import dev.skep.session.access.AccessSettings;
import dev.skep.session.history.HistorySettings;
import dev.skep.stages.StageSettings;
import dev.skep.stages.cluster.ClusterSettings;
import dev.skep.tables.acid.AcidSettings;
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
            HistorySettings.ALL,
            AccessSettings.ALL,
            MetastoreSettings.ALL,
            ShellSettings.ALL,
            ServerSettings.ALL,
            WebSettings.ALL,
            ClusterSettings.ALL,
            StageSettings.ALL,
            QuerySettings.ALL,
            WriteSettings.ALL,
            AcidSettings.ALL,
            Casts.SETTINGS,
            TimePattern.SETTINGS,
            List.of(Masks.ALGORITHM, Arithmetic.COMPATIBILITY),
            StrictChecks.SETTINGS,
            ReadOptions.SETTINGS,
            OrcOptions.SETTINGS,
            AvroOptions.SETTINGS,
            List.of(OutputCompression.ENABLED, Environment.TIME_ZONE, Locations.DEFAULT_FILE_SYSTEM)));

    /// Keys that change results, files or access in Hive, with the one value whose meaning Skep has.
    private static final Map<String, String> FIXED = Map.of("hive.create.as.external.legacy", "false");

    /// How the keys begin that Hive, Hadoop or Tez would act on. Others are the variables of scripts, or go to the file
    /// formats, remote stores and Spark.
    private static final List<String> FOREIGN = List.of(
            "hive.",
            "mapred.",
            "mapreduce.",
            "tez.",
            "yarn.",
            "llap.",
            "metastore.",
            "datanucleus.",
            "io.sort.",
            "stream.");

    private KnownSettings() {}

    /// Whether `key` is one of Hive's or Hadoop's on which no part of Skep acts.
    public static boolean isIgnored(String key) {
        return Lists.any(FOREIGN, key::startsWith)
                && !BY_KEY.containsKey(key)
                && !key.equals("hive.cli.prompt")
                && !key.endsWith(".codec")
                && !key.startsWith(Configuration.RESOURCE_PREFIX);
    }

    /// What to tell someone who sets a key that they may count on, and that has no effect.
    public static Optional<String> warning(String key, String value) {
        if (Lists.any(MetastoreSettings.ALL, setting -> setting.key().equals(key))) {
            return Optional.of(
                    key + " is read only when Skep starts. Put it in hive-site.xml, or pass it with --hiveconf.");
        }
        String fixed = FIXED.get(key);
        return fixed == null || fixed.equalsIgnoreCase(value)
                ? Optional.empty()
                : Optional.of("Skep does not act on " + key + ", and goes on as if it were '" + fixed + "'.");
    }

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
