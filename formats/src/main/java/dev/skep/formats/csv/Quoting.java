package dev.skep.formats.csv;

import dev.skep.core.text.Texts;
import dev.skep.core.vector.Words;
import dev.skep.formats.text.LineBlocks;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Where fields end and what they hold, a byte at a time. This is the definition; [QuoteMask] only has a quicker way
/// for text that keeps to RFC 4180.
///
/// A quote opens a quotation at the start of a field, or after blanks there. Only such a quotation can hold line
/// breaks. That is what lets [CsvRowStarts] find rows from the middle of a file.
///
/// @param escape the byte that takes the meaning from a quote or itself, or [#NO_ESCAPE]
/// @param openCsv whether a pair of quotes in the middle of a field hides separators too
public record Quoting(byte separator, byte quote, int escape, boolean openCsv) {
    static final int NO_ESCAPE = Integer.MIN_VALUE;
    /// In place of a position: the text ends first.
    static final int OPEN = -1;

    Quoting withSeparator(byte other) {
        return new Quoting(other, quote, escape, openCsv);
    }

    static boolean isLineBreak(byte next) {
        return next == '\n' || next == '\r';
    }

    /// The quote that opens the field at `from`, or -1.
    int opening(byte[] data, int from, int to) {
        int position = from;
        while (position < to && data[position] == ' ' && separator != ' ') {
            position++;
        }
        return position < to && data[position] == quote ? position : -1;
    }

    /// The quote that closes a quotation which is open at `from`, or [#OPEN].
    int closing(byte[] data, int from, int to) {
        int position = from;
        while (true) {
            position = escape == NO_ESCAPE ? Words.indexOf(data, position, to, quote) : position;
            if (position >= to) {
                return OPEN;
            }
            if (isEscaped(data, position, to)) {
                position += 2;
            } else if (data[position] == quote) {
                return position;
            } else {
                position++;
            }
        }
    }

    /// The separator or line break that ends the field at `from`, or [#OPEN].
    int fieldEnd(byte[] data, int from, int to) {
        int opening = opening(data, from, to);
        return opening < 0 ? bareEnd(data, from, to) : quotedEnd(data, opening + 1, to);
    }

    /// The start of the next row, or [#OPEN].
    ///
    /// @param from the start of a row, or a place inside a quotation
    int nextRow(byte[] data, int from, int to, boolean quoted) {
        int end = quoted ? quotedEnd(data, from, to) : fieldEnd(data, from, to);
        while (end != OPEN && data[end] == separator) {
            end = fieldEnd(data, end + 1, to);
        }
        return end == OPEN ? OPEN : Math.min(to, LineBlocks.nextLine(data, end));
    }

    /// The fields of a whole row, stripped of blanks.
    List<String> cells(byte[] data, int from, int to) {
        List<String> cells = new ArrayList<>();
        for (int start = from; ; ) {
            int end = fieldEnd(data, start, to);
            byte[] cell = Arrays.copyOfRange(data, start, end);
            cells.add(new String(cell, 0, unquote(cell, 0, cell.length, 0), StandardCharsets.UTF_8).strip());
            if (data[end] != separator) {
                return cells;
            }
            start = end + 1;
        }
    }

    /// Rewrites a field as the text that it stands for, and returns that text's end.
    int unquote(byte[] data, int from, int to, int rowStart) {
        if (openCsv) {
            return unquoteAsOpenCsv(data, from, to, rowStart);
        }
        int opening = opening(data, from, to);
        int closing = opening < 0 ? OPEN : closing(data, opening + 1, to);
        if (closing == OPEN || Texts.trimStart(data, closing + 1, to) < to) {
            // A text that only begins with a quotation, such as `"Big" Jim`, is what it looks like.
            return to;
        }
        int written = from;
        int position = opening + 1;
        while (position < closing) {
            position += isEscaped(data, position, closing) ? 1 : 0;
            data[written++] = data[position++];
        }
        return written;
    }

    /// OpenCSV drops a lone escape, and keeps a quote in the middle of a field unless it is among a line's first three
    /// characters.
    private int unquoteAsOpenCsv(byte[] data, int from, int to, int rowStart) {
        int written = from;
        boolean begun = false;
        byte previous = separator;
        int position = from;
        while (position < to) {
            if (begun && isEscaped(data, position, to)) {
                previous = data[position + 1];
                data[written++] = previous;
                position += 2;
                continue;
            }
            byte next = data[position++];
            boolean inMiddle =
                    position - rowStart > 3 && previous != separator && position < to && data[position] != separator;
            if (next == quote && inMiddle && written > from && Texts.trimStart(data, from, written) == written) {
                written = from;
            } else if (next == quote ? inMiddle : next != escape) {
                data[written++] = next;
            }
            begun |= next != escape;
            previous = next;
        }
        return written;
    }

    /// Whether the byte at `position` only says that the next one is text.
    private boolean isEscaped(byte[] data, int position, int to) {
        return position + 1 < to
                && (data[position] == escape || data[position] == quote)
                && (data[position + 1] == quote || (data[position] == escape && data[position + 1] == escape));
    }

    private int quotedEnd(byte[] data, int from, int to) {
        int closing = closing(data, from, to);
        return closing == OPEN ? OPEN : bareEnd(data, closing + 1, to);
    }

    private int bareEnd(byte[] data, int from, int to) {
        int position = from;
        while (position < to && data[position] != separator && !isLineBreak(data[position])) {
            position = openCsv ? skipMiddle(data, position, to) : position + 1;
        }
        return position < to ? position : OPEN;
    }

    /// Passes one byte, an escaped one, or a quotation that closes on its line.
    private int skipMiddle(byte[] data, int from, int to) {
        if (isEscaped(data, from, to)) {
            return from + 2;
        }
        int position = from + 1;
        while (data[from] == quote && position < to && !isLineBreak(data[position])) {
            if (isEscaped(data, position, to)) {
                position += 2;
            } else if (data[position++] == quote) {
                return position;
            }
        }
        return from + 1;
    }
}
