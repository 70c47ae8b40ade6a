package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import java.util.Locale;

/// A name as written, without its backticks.
public record Identifier(String text, boolean quoted, Position position) {
    /// The form in which names are compared and stored.
    public String name() {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return text;
    }
}
