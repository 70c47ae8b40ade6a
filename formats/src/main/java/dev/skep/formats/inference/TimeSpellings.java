package dev.skep.formats.inference;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.ScalarParser;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/// Ways to write a date, and which of them a text fits. A set of them is a bit for each.
public final class TimeSpellings {
    /// The time that each spelling gave the last text.
    private final long[] seconds;

    private final List<ScalarParser> parsers;

    /// @param dateFormats each of which takes ISO 8601 too; the first is tried first, and so is best left empty
    public TimeSpellings(List<String> dateFormats, String timestampFormats, ReadOptions options) {
        this.parsers = Lists.map(
                dateFormats,
                format -> new ScalarParser(new Notation('.', "", format, timestampFormats, true, false), options));
        this.seconds = new long[parsers.size()];
    }

    public int all() {
        return (1 << parsers.size()) - 1;
    }

    /// Those of `candidates` that read the text. None reads one with an offset from UTC, which a TIMESTAMP would lose.
    public int fitting(String text, int candidates) {
        int offset = Math.max(text.lastIndexOf('+'), text.lastIndexOf('-'));
        if (candidates == 0
                || text.length() < 6
                || text.length() > 60
                || (text.contains(":") && offset > text.indexOf(':'))) {
            return 0;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int fitting = 0;
        for (int i = 0; i < parsers.size(); i++) {
            if ((candidates >>> i & 1) != 0 && parsers.get(i).parse(PrimitiveType.TIMESTAMP, bytes, 0, bytes.length)) {
                if (i == 0) {
                    Arrays.fill(seconds, 0);
                    return candidates;
                }
                seconds[i] = parsers.get(i).high();
                fitting |= 1 << i;
            }
        }
        return fitting;
    }

    /// Whether two of these spellings gave the last text different times.
    public boolean disagree(int fitting) {
        boolean differs = false;
        for (int rest = fitting; rest != 0; rest &= rest - 1) {
            differs |= seconds[Integer.numberOfTrailingZeros(rest)] != seconds[Integer.numberOfTrailingZeros(fitting)];
        }
        return differs;
    }
}
