package dev.skep.session.run;

import dev.skep.core.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The patterns of `SHOW` statements. Both of Hive's spellings work: `%` and `_` as in `LIKE`, and `*` and `|`.
public final class Wildcards {
    private Wildcards() {}

    /// @param pattern null to keep all
    public static List<String> filter(Collection<String> names, @Nullable String pattern) {
        if (pattern == null) {
            return new ArrayList<>(names);
        }
        List<String> alternatives =
                Lists.map(List.of(pattern.toLowerCase(Locale.ROOT).split("\\|", -1)), String::strip);
        return Lists.filter(names, name -> Lists.any(alternatives, alternative -> matches(name, alternative)));
    }

    /// The one name that [#filter] would keep; null if the pattern has wildcards or alternatives.
    public static @Nullable String onlyMatch(String pattern) {
        String rest = pattern.toLowerCase(Locale.ROOT).strip();
        StringBuilder name = new StringBuilder();
        int at = 0;
        while (at < rest.length()) {
            boolean escaped = rest.charAt(at) == '\\';
            at += escaped ? 1 : 0;
            if (at == rest.length() || (escaped ? "|" : "|%*_").indexOf(rest.charAt(at)) >= 0) {
                return null;
            }
            name.append(rest.charAt(at++));
        }
        return name.toString();
    }

    /// Goes back only to the latest wildcard, so no pattern takes more than quadratic time.
    public static boolean matches(String name, String pattern) {
        int inName = 0;
        int inPattern = 0;
        int afterWildcard = -1;
        int wildcardEnd = 0;
        while (inName < name.length()) {
            int wildcard = wildcardLength(pattern, inPattern);
            int literal = inPattern + (pattern.startsWith("\\", inPattern) ? 1 : 0);
            if (wildcard > 0) {
                inPattern += wildcard;
                afterWildcard = inPattern;
                wildcardEnd = inName;
            } else if (pattern.startsWith("_", inPattern)
                    || (literal < pattern.length() && pattern.charAt(literal) == name.charAt(inName))) {
                inPattern = literal + 1;
                inName++;
            } else if (afterWildcard >= 0) {
                inPattern = afterWildcard;
                inName = ++wildcardEnd;
            } else {
                return false;
            }
        }
        while (wildcardLength(pattern, inPattern) > 0) {
            inPattern += wildcardLength(pattern, inPattern);
        }
        return inPattern == pattern.length();
    }

    private static int wildcardLength(String pattern, int at) {
        if (pattern.startsWith(".*", at)) {
            return 2;
        }
        return pattern.startsWith("%", at) || pattern.startsWith("*", at) ? 1 : 0;
    }
}
