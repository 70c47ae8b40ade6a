package dev.skep.metastore.jdbc;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.MetastoreSettings;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// The JDBC URL of a database server, taken apart.
///
/// @param hosts each with its port, if it has one, in the order in which to try them
record ServerUrl(Dialect dialect, List<String> hosts, String database, Map<String, String> options) {
    static ServerUrl parse(String url) {
        // Long values in XML files are often wrapped.
        String text = url.replaceAll("\\s*[\\r\\n]\\s*", "").strip();
        String[] words = text.split(":", 3);
        Dialect dialect = switch (words.length == 3 && words[0].equalsIgnoreCase("jdbc")
                ? words[1].toLowerCase(Locale.ROOT)
                : "") {
            case "mysql", "mariadb" -> Dialect.MYSQL;
            case "postgresql" -> Dialect.POSTGRESQL;
            case "" -> throw invalid("is not a JDBC URL");
            default ->
                throw invalid("names " + words[1] + ", and a shared metastore lives in MySQL, MariaDB or PostgreSQL");
        };
        String[] parts = words[2].split("\\?", 2);
        int slashes = parts[0].indexOf("//");
        String[] place = (slashes < 0 ? "/" + parts[0] : parts[0].substring(slashes + 2)).split("/", 2);
        if (parts[0].indexOf('@') >= 0) {
            throw invalid("has a user before its host, whose place is " + MetastoreSettings.USER.key());
        }
        if (place.length < 2 || place[1].isEmpty() || place[1].indexOf(';') >= 0) {
            throw invalid("does not end in the name of a database, or in options after a ?");
        }
        Map<String, String> options = new TreeMap<>();
        for (String option : parts.length < 2 ? new String[0] : parts[1].split("&(amp;)?", 0)) {
            String[] pair = option.split("=", 2);
            options.put(pair[0], pair.length < 2 ? "true" : decoded(pair[1]));
        }
        List<String> hosts = Lists.map(List.of(place[0].split(",", -1)), host -> host.isEmpty() ? "localhost" : host);
        return new ServerUrl(dialect, hosts, decoded(place[1]), options);
    }

    boolean flag(String option) {
        return "true".equalsIgnoreCase(options.get(option));
    }

    /// Without the options, which may hold passwords.
    @Override
    public String toString() {
        return "jdbc:" + dialect.name().toLowerCase(Locale.ROOT) + "://" + String.join(",", hosts) + "/" + database;
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException _) {
            throw invalid("has a % that is not written as %25");
        }
    }

    private static SkepException invalid(String problem) {
        return new SkepException(
                ErrorCode.INVALID_SETTING,
                MetastoreSettings.URL.key() + " " + problem,
                "Write it as jdbc:mysql://host:3306/skep?createDatabaseIfNotExist=true or jdbc:postgresql://host:5432/skep.");
    }
}
