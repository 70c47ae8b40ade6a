package dev.skep.session;

import dev.skep.core.settings.Settings;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.BoundValue;
import dev.skep.sql.tree.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/// The latest statements with parameters that a session has parsed, since they tend to come again. Not thread-safe.
final class Templates {
    private static final int MOST = 16;
    private static final int LONGEST_TEXT = 8 << 10;

    private final LinkedHashMap<String, Function<List<BoundValue>, Statement>> byText = new LinkedHashMap<>();
    private Settings parsedUnder = Settings.DEFAULTS;

    /// @param text with its variables substituted
    Statement bind(String text, Settings settings, List<BoundValue> arguments) {
        if (!settings.equals(parsedUnder)) {
            byText.clear();
        }
        parsedUnder = settings;
        Function<List<BoundValue>, Statement> template = byText.get(text);
        if (template == null) {
            template = SqlParser.template(text, settings);
        }
        if (text.length() <= LONGEST_TEXT) {
            byText.putLast(text, template);
        }
        if (byText.size() > MOST) {
            byText.pollFirstEntry();
        }
        return template.apply(arguments);
    }
}
