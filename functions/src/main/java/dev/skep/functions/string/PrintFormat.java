package dev.skep.functions.string;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.row.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A format of Java's `Formatter`, read once. It writes the usual `%s`, `%d` and `%f` itself, with no object per row.
public final class PrintFormat {
    private static final Pattern USUAL = Pattern.compile(
            "%(?:(?<flag>[-0]?)(?<width>[1-9]\\d{0,2}))?(?:\\.(?<places>\\d{1,2})(?=f))?(?<kind>[sdf])");

    private record Slot(byte[] before, char kind, boolean leftAligned, boolean zeros, int width, int places) {}

    private final String source;
    private final Slot[] slots;
    private final byte[] after;
    private final boolean usual;

    public PrintFormat(String source) {
        this.source = source;
        List<Slot> found = new ArrayList<>();
        Matcher slot = USUAL.matcher(source);
        int position = 0;
        for (; slot.find(); position = slot.end()) {
            found.add(new Slot(
                    source.substring(position, slot.start()).getBytes(StandardCharsets.UTF_8),
                    slot.group("kind").charAt(0),
                    "-".equals(slot.group("flag")),
                    "0".equals(slot.group("flag")),
                    Integer.parseInt(Objects.requireNonNullElse(slot.group("width"), "0")),
                    Integer.parseInt(Objects.requireNonNullElse(slot.group("places"), "6"))));
        }
        slots = found.toArray(new Slot[0]);
        after = source.substring(position).getBytes(StandardCharsets.UTF_8);
        usual = source.chars().filter(character -> character == '%').count() == slots.length;
    }

    String source() {
        return source;
    }

    /// False, with nothing appended, if `Formatter` is needed for this format or these values.
    boolean append(@Nullable Value[] values, BytesBuilder out) {
        if (!usual || values.length < slots.length) {
            return false;
        }
        int valueStart = out.position();
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            out.write(slot.before, 0, slot.before.length);
            int start = out.position();
            if (!(values[i] instanceof Value value && write(slot, value, out) && pad(slot, start, out))) {
                out.moveTo(valueStart);
                return false;
            }
        }
        out.appendBytes(after, 0, after.length);
        return true;
    }

    private static boolean write(Slot slot, Value value, BytesBuilder out) {
        Type type = value.type();
        if (slot.kind == 'f') {
            return type == PrimitiveType.DOUBLE && FixedPoint.write(value.asDouble(), slot.places, false, out);
        }
        if (slot.kind == 's' && slot.zeros) {
            return false;
        }
        if (type == PrimitiveType.INT || type == PrimitiveType.BIGINT) {
            ValueFormatter.writeLong(value.asLong(), out);
            return true;
        }
        if (slot.kind == 's' && type == PrimitiveType.STRING) {
            value.asBytes().writeTo(out);
            return true;
        }
        return false;
    }

    /// False for text beyond ASCII, whose width is not its number of bytes.
    private static boolean pad(Slot slot, int start, BytesBuilder out) {
        if (slot.width == 0) {
            return true;
        }
        int end = out.position();
        int missing = Math.max(0, slot.width - (end - start));
        byte[] data = out.room(missing);
        for (int i = start; i < end; i++) {
            if (data[i] < 0) {
                return false;
            }
        }
        int gap = slot.leftAligned ? end : slot.zeros && data[start] == '-' ? start + 1 : start;
        System.arraycopy(data, gap, data, gap + missing, end - gap);
        Arrays.fill(data, gap, gap + missing, (byte) (slot.zeros ? '0' : ' '));
        out.moveTo(end + missing);
        return true;
    }
}
