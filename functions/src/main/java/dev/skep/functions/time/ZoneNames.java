package dev.skep.functions.time;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

/// The abbreviations, such as ICT and BRT, that Hive prints and reads, and for which today's Java has only an offset.
///
/// A line of the resource has the standard name, the summer name and then the zones; a name stands for the first.
final class ZoneNames {
    private static final Pattern OFFSET = Pattern.compile("GMT[+-]\\d\\d:\\d\\d");
    private static final Pattern NAME = Pattern.compile("\\b[A-Z]{3,6}\\b");
    private static final Map<String, List<String>> NAMES_BY_ZONE = new HashMap<>();
    private static final Map<String, String> ZONES_BY_NAME = new HashMap<>();

    static {
        try (InputStream in = Objects.requireNonNull(ZoneNames.class.getResourceAsStream("zone-names.txt"))) {
            new String(in.readAllBytes(), StandardCharsets.US_ASCII).lines().forEach(line -> {
                List<String> words = List.of(line.split(" ", -1));
                words.subList(0, 2).forEach(name -> ZONES_BY_NAME.putIfAbsent(name, words.get(2)));
                words.subList(2, words.size()).forEach(zone -> NAMES_BY_ZONE.put(zone, words.subList(0, 2)));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ZoneNames() {}

    /// The text of `time` with its zone's abbreviation in place of the offset that Java wrote for it.
    static String abbreviate(String text, ZonedDateTime time) {
        List<String> names = NAMES_BY_ZONE.get(time.getZone().getId());
        return names == null
                ? text
                : OFFSET.matcher(text)
                        .replaceFirst(names.get(time.getZone().getRules().isDaylightSavings(time.toInstant()) ? 1 : 0));
    }

    /// `text` with each such abbreviation spelled out.
    static String expand(String text, Function<ZoneId, String> spelling) {
        return NAME.matcher(text)
                .replaceAll(name -> ZONES_BY_NAME.get(name.group()) instanceof String zone
                        ? spelling.apply(ZoneId.of(zone))
                        : name.group());
    }
}
