package dev.skep.core;

import dev.skep.core.settings.Quirk;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.core.settings.SkepSettings;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/// All that a value may depend on, besides its arguments and the data. Fixed for one statement.
///
/// @param now the moment that `current_timestamp` reports
public record Environment(Settings settings, Set<Quirk> quirks, ZoneId zone, Instant now, String user, String database)
        implements Serializable {
    public static final Setting<ZoneId> TIME_ZONE = new Setting<>(
            "hive.local.time.zone",
            "LOCAL",
            Environment::parseZone,
            "The session's time zone; LOCAL is the machine's.");

    public static Environment of(Settings settings, String user, String database) {
        return new Environment(
                settings, settings.get(SkepSettings.QUIRKS), settings.get(TIME_ZONE), Instant.now(), user, database);
    }

    /// The same moment, zone and quirks, whatever `others` say of them.
    public Environment with(Settings others) {
        return new Environment(others, quirks, zone, now, user, database);
    }

    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    /// The files of `ADD FILE` and the folders of `ADD ARCHIVE`, on the machine's disk.
    public List<Path> addedFiles() {
        String list = settings.values().getOrDefault("hive.added.files.path", "") + ","
                + settings.values().getOrDefault("hive.added.archives.path", "");
        return Lists.map(
                Lists.filter(List.of(list.split(",", -1)), name -> !name.isEmpty()),
                name -> Path.of(name.replaceFirst("^file:/+", "/")));
    }

    private static ZoneId parseZone(String name) {
        try {
            return name.isEmpty() || name.equalsIgnoreCase("local")
                    ? ZoneId.systemDefault()
                    : ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (java.time.DateTimeException e) {
            throw new IllegalArgumentException("It takes LOCAL, a region such as Europe/Oslo, or GMT+01:00.", e);
        }
    }
}
