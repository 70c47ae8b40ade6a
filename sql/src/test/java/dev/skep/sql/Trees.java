package dev.skep.sql;

import dev.skep.core.Lists;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// Helps tests look at syntax trees.
final class Trees {
    private Trees() {}

    /// A tree's text without its positions.
    static String shape(Object tree) {
        return tree.toString().replaceAll("(, )?\\w*[pP]osition=\\d+:\\d+", "");
    }

    /// One of every form of statement.
    static List<String> samples() throws IOException {
        try (InputStream in = Trees.class.getResourceAsStream("/statements.hql")) {
            return Lists.map(
                    ScriptSplitter.split(new String(in.readAllBytes(), StandardCharsets.UTF_8)),
                    ScriptSplitter.Piece::text);
        }
    }
}
