package dev.skep.sql.parser;

import static dev.skep.sql.parser.HiveQlParser.*;

import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// The words of the grammar.
public final class Keywords {
    private static final int FIRST = ALL;
    private static final int LAST_RESERVED = WITH;
    private static final int LAST_CONTEXTUAL = WITHIN;
    private static final int LAST = QUERY_OPEN - 1;

    private static final Map<String, Integer> TYPES = new HashMap<>(1024);

    static {
        for (int type = FIRST; type <= LAST; type++) {
            TYPES.put(VOCABULARY.getSymbolicName(type), type);
        }
    }

    private Keywords() {}

    /// Every keyword, in upper case.
    public static Set<String> all() {
        return Collections.unmodifiableSet(TYPES.keySet());
    }

    /// Whether `word` needs backticks to be a name.
    public static boolean isReserved(String word) {
        return isReserved(typeOf(word));
    }

    static boolean isReserved(int type) {
        return type >= FIRST && type <= LAST_RESERVED;
    }

    static boolean isKeyword(int type) {
        return type >= FIRST && type <= LAST;
    }

    static boolean isAlsoName(int type) {
        return type > LAST_CONTEXTUAL && type <= LAST;
    }

    static int typeOf(String word) {
        return TYPES.getOrDefault(word.toUpperCase(Locale.ROOT), WORD);
    }
}
