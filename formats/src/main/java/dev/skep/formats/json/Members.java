package dev.skep.formats.json;

import dev.skep.core.vector.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Finds the values of an object's members by name.
///
/// The objects of a file mostly have the same members in the same order. So each name remembers the one that followed
/// it last, and one comparison of words usually passes a name together with the punctuation around it.
final class Members {
    /// Data with ever new names must not fill the memory.
    private static final int MOST_REMEMBERED = 4096;

    /// The bytes from the end of one value to the start of the next, such as `,"name":`.
    private static final class Lead {
        final byte[] text;
        final int field;
        final long firstWord;
        final long firstMask;
        final long secondWord;
        final long secondMask;

        @Nullable
        Lead follower;

        Lead(byte[] text, int field) {
            this.text = text;
            this.field = field;
            byte[] padded = Arrays.copyOf(text, 2 * Long.BYTES);
            this.firstWord = Words.readLong(padded, 0);
            this.secondWord = Words.readLong(padded, Long.BYTES);
            this.firstMask = mask(text.length);
            this.secondMask = mask(text.length - Long.BYTES);
        }

        private static long mask(int bytes) {
            return bytes <= 0 ? 0 : bytes >= Long.BYTES ? -1 : (1L << 8 * bytes) - 1;
        }

        boolean isAt(byte[] data, int from, int limit) {
            long difference = ((Words.readLong(data, from) ^ firstWord) & firstMask)
                    | ((Words.readLong(data, from + Long.BYTES) ^ secondWord) & secondMask);
            int to = from + text.length;
            return difference == 0 && to < limit && (text.length <= 2 * Long.BYTES || hasTail(data, from, to));
        }

        private boolean hasTail(byte[] data, int from, int to) {
            return text.length <= 3 * Long.BYTES
                    ? Words.readLong(data, to - Long.BYTES) == Words.readLong(text, text.length - Long.BYTES)
                    : Arrays.equals(data, from, to, text, 0, text.length);
        }
    }

    private final JsonScanner scanner;
    private final ToIntFunction<String> fieldOfName;
    private final Map<ByteBuffer, Lead> leads = new HashMap<>();
    private final Lead opening = new Lead(new byte[0], -1);
    private int rejected;

    /// @param fieldOfName gives -1 for a member that is not wanted
    Members(JsonScanner scanner, ToIntFunction<String> fieldOfName) {
        this.scanner = scanner;
        this.fieldOfName = fieldOfName;
    }

    /// Stores the bounds of each wanted member's value at `bounds[field * stride + at]` and the place after it. Of
    /// two members with one name the later counts. Returns what [JsonScanner#skipValue] would.
    int locate(int open, int limit, int[] bounds, int stride, int at) {
        byte[] data = scanner.data();
        Lead previous = opening;
        int position = open + 1;
        while (data[position] != '}') {
            Lead lead = previous.follower;
            if (lead == null || !lead.isAt(data, position, limit)) {
                lead = learn(position, previous);
                if (lead == null) {
                    return rejected;
                }
            }
            int start = scanner.skipSpace(position + lead.text.length);
            position = scanner.skipValue(start, 1);
            if (position < 0) {
                return position;
            }
            if (lead.field >= 0) {
                bounds[lead.field * stride + at] = start;
                bounds[lead.field * stride + at + 1] = position;
            }
            previous = lead;
        }
        return position + 1;
    }

    /// Null if no member follows; `rejected` then says where the object ends, or what is wrong.
    private @Nullable Lead learn(int from, Lead previous) {
        byte[] data = scanner.data();
        int name = scanner.skipSpace(from);
        if (data[name] == '}' || (previous != opening && data[name] != ',')) {
            rejected = data[name] == '}' ? name + 1 : ~name;
            return null;
        }
        name = previous == opening ? name : scanner.skipSpace(name + 1);
        int nameEnd = data[name] == '"' ? scanner.skipString(name) : ~name;
        int value = nameEnd < 0 ? nameEnd : scanner.skipColon(nameEnd);
        if (value < 0) {
            rejected = value;
            return null;
        }
        Lead lead = leads.get(ByteBuffer.wrap(data, from, value - from));
        if (lead == null) {
            lead = new Lead(
                    Arrays.copyOfRange(data, from, value), fieldOfName.applyAsInt(scanner.string(name, nameEnd)));
            if (leads.size() == MOST_REMEMBERED) {
                leads.clear();
                opening.follower = null;
            }
            leads.put(ByteBuffer.wrap(lead.text), lead);
        }
        previous.follower = lead;
        return lead;
    }

    /// Matches names in any letter case. Hive's `_col0`, `_col1` and so on stand for positions.
    static ToIntFunction<String> byName(List<String> names) {
        Map<String, Integer> fields = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            fields.putIfAbsent("_col" + i, i);
            fields.put(names.get(i).toLowerCase(Locale.ROOT), i);
        }
        return name -> fields.getOrDefault(name.toLowerCase(Locale.ROOT), -1);
    }
}
