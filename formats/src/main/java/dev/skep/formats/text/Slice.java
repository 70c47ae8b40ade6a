package dev.skep.formats.text;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.compression.StreamCodec;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/// One split's lines, and what is needed to say where they are.
///
/// @param base the position of offset 0
/// @param endsFile whether no slice follows
public record Slice(TextFile whole, InputFile file, long base, boolean endsFile, LineBlocks lines) {
    /// The position of a byte of the present block, for [TextFile#locate].
    long position(int index) {
        return base + lines.offset() + index;
    }

    /// The file and line of a byte of the present block.
    public String place(int index) {
        return file.name() + ", " + whole.locate(file, position(index));
    }

    public String text(int from, int to) {
        return new String(lines.data(), from, to - from, StandardCharsets.UTF_8);
    }

    public boolean dropsBlankLines(ReadRequest request) {
        return isBrought()
                && request.columns().size() > 1
                && !request.environment().has(Quirk.BLANK_LINES);
    }

    /// False if the file's name is like `000000_0`, which Hive's and Skep's writers give.
    public boolean isBrought() {
        String name = file.baseName();
        int digits = endOfDigits(name, 0);
        int end = endOfDigits(name, digits + 1);
        return !(digits >= 6
                && name.startsWith("_", digits)
                && end > digits + 1
                && (end == name.length()
                        || name.startsWith("_copy_", end)
                        || (StreamCodec.ofFile(name).isPresent() && name.indexOf('.') == name.lastIndexOf('.'))));
    }

    /// Fails if the present block is not UTF-8.
    public void requireUtf8() {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer bytes = ByteBuffer.wrap(lines.data(), 0, lines.length());
        CharBuffer discarded = CharBuffer.allocate(4096);
        CoderResult result;
        do {
            result = decoder.decode(bytes, discarded.clear(), true);
        } while (result.isOverflow());
        if (result.isError()) {
            throw new SkepException(
                    ErrorCode.BAD_FILE,
                    String.format(
                            Locale.ROOT,
                            "The byte 0x%02X in %s is not UTF-8",
                            bytes.get(bytes.position()),
                            place(bytes.position())),
                    "Name the file's encoding. For a spreadsheet saved on Windows in western Europe or the Americas,"
                            + " that is TBLPROPERTIES ('" + Framing.ENCODING + "'='windows-1252').");
        }
    }

    private static int endOfDigits(String name, int from) {
        int end = from;
        while (end < name.length() && name.charAt(end) >= '0' && name.charAt(end) <= '9') {
            end++;
        }
        return end;
    }
}
