package dev.skep.cli.terminal;

import dev.skep.sql.ScriptText;
import dev.skep.sql.parser.Keywords;
import java.util.Locale;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/// Colours keywords, strings, numbers and comments as they are typed.
final class SqlHighlighter extends DefaultHighlighter {
    private static final AttributedStyle KEYWORD = AttributedStyle.BOLD.foreground(AttributedStyle.BLUE);
    private static final AttributedStyle TEXT = AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
    private static final AttributedStyle NUMBER = AttributedStyle.DEFAULT.foreground(AttributedStyle.MAGENTA);
    private static final AttributedStyle COMMENT = AttributedStyle.DEFAULT.faint();

    private final boolean colours = System.getenv("NO_COLOR") == null;

    @Override
    public AttributedString highlight(LineReader reader, String text) {
        // The editor's own marks, for a search or a selection, matter more than colours.
        if (!colours || reader.getSearchTerm() != null || reader.getRegionActive() != LineReader.RegionType.NONE) {
            return super.highlight(reader, text);
        }
        AttributedStringBuilder styled = new AttributedStringBuilder();
        int at = 0;
        while (at < text.length()) {
            int end = endOfToken(text, at);
            String token = text.substring(at, end);
            styled.styled(styleOf(token), super.highlight(reader, token).toString());
            at = end;
        }
        return styled.toAttributedString();
    }

    private static int endOfToken(String text, int at) {
        char c = text.charAt(at);
        int end = ScriptText.isQuote(c) ? ScriptText.endOfQuote(text, c, at + 1) : ScriptText.endOfComment(text, at);
        if (end != at) {
            return end < 0 ? text.length() : end;
        }
        while (end < text.length() && InputParser.isNamePart(text.charAt(end))) {
            end++;
        }
        return Math.max(end, text.offsetByCodePoints(at, 1));
    }

    private static AttributedStyle styleOf(String token) {
        char first = token.charAt(0);
        if (first == '\'' || first == '"') {
            return TEXT;
        }
        if (ScriptText.endOfComment(token, 0) != 0) {
            return COMMENT;
        }
        if (Character.isDigit(first)) {
            return NUMBER;
        }
        return Keywords.all().contains(token.toUpperCase(Locale.ROOT)) ? KEYWORD : AttributedStyle.DEFAULT;
    }
}
