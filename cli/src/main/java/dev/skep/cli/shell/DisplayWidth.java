package dev.skep.cli.shell;

import org.jline.utils.WCWidth;

/// How many columns of a terminal text takes.
public final class DisplayWidth {
    private DisplayWidth() {}

    public static int of(int codePoint) {
        return codePoint < 128 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }

    public static int of(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            width += of(text.codePointAt(i));
        }
        return width;
    }
}
