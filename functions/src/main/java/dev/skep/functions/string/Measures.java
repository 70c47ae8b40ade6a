package dev.skep.functions.string;

import dev.skep.core.text.Texts;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.State;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Numbers and codes that describe strings.
public final class Measures {
    private static final String SOUNDEX_DIGITS = "01230120022455012623010202";

    /// The first 256 characters in UTF-8, of which the second half take two bytes each.
    private static final byte[] LATIN_1 = latin1();

    private Measures() {}

    private static byte[] latin1() {
        char[] characters = new char[256];
        for (char i = 0; i < characters.length; i++) {
            characters[i] = i;
        }
        return new String(characters).getBytes(StandardCharsets.UTF_8);
    }

    @Scalar(name = "length", doc = "The number of characters of a string, or bytes of a BINARY.")
    @Example(sql = "length('Åland')", result = "5")
    public static int length(@Lenient Bytes text) {
        return Texts.countCharacters(text.data(), text.start(), text.end());
    }

    @Scalar(name = "length")
    public static int lengthOfBinary(@Sql("binary") Bytes bytes) {
        return bytes.length();
    }

    @Scalar(
            name = {"character_length", "char_length"},
            doc = "The number of characters of a string, or of a BINARY read as UTF-8.")
    @Example(sql = "character_length(binary('å'))", result = "1")
    public static int characterLength(@Lenient Bytes text) {
        return length(text);
    }

    @Scalar(name = "octet_length", doc = "The number of bytes of a string in UTF-8, or of a BINARY.")
    @Example(sql = "octet_length('Åland')", result = "6")
    public static int octetLength(@Lenient Bytes text) {
        return text.length();
    }

    @Scalar(name = "ascii", doc = "The first byte of `text` as a signed number, or 0 if it is empty.")
    @Example(sql = "ascii('Ab')", result = "65")
    public static int ascii(Bytes text) {
        return text.isEmpty() ? 0 : text.data()[text.start()];
    }

    @Scalar(name = "chr", doc = "The character whose code is `code` modulo 256; empty for a negative one.")
    @Example(sql = "chr(65)", result = "A")
    public static Bytes character(@Lenient long code, @State Bytes view) {
        int start = (int) (code & 0xFF) + Math.max(0, (int) (code & 0xFF) - 0x80);
        return view.point(LATIN_1, start, code < 0 ? start : start + 1 + (int) (code >> 7 & 1));
    }

    @Scalar(
            name = "levenshtein",
            doc = "How many insertions, deletions and replacements turn one string into the other.")
    @Example(sql = "levenshtein('kitten', 'sitting')", result = "3")
    public static int levenshtein(String first, String second) {
        int[] costs = new int[second.length() + 1];
        Arrays.setAll(costs, j -> j);
        for (int i = 1; i <= first.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j < costs.length; j++) {
                int replace = diagonal + (first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[second.length()];
    }

    @Scalar(name = "soundex", doc = "The American Soundex code of a name; NULL if it has a letter outside A to Z.")
    @Example(sql = "soundex('Robert')", result = "R163")
    public static @Nullable String soundex(String name) {
        StringBuilder code = new StringBuilder();
        char previous = 0;
        for (int i = 0; i < name.length() && code.length() < 4; i++) {
            char letter = Character.toUpperCase(name.charAt(i));
            if (!Character.isLetter(letter)) {
                continue;
            }
            if (letter > 'Z') {
                return null;
            }
            char digit = SOUNDEX_DIGITS.charAt(letter - 'A');
            if (code.isEmpty()) {
                code.append(letter);
            } else if (letter == 'H' || letter == 'W') {
                continue;
            } else if (digit != '0' && digit != previous) {
                code.append(digit);
            }
            previous = digit;
        }
        return code.isEmpty() ? "" : code + "0".repeat(4 - code.length());
    }
}
