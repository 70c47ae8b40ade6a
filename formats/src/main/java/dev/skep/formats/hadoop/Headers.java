package dev.skep.formats.hadoop;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.formats.Damage;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.formats.container.FileCursor;
import dev.skep.formats.container.SyncedFile;
import dev.skep.formats.serde.Integers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// What the headers and blocks of SequenceFiles and RCFiles have in common.
final class Headers {
    /// In place of a record's length, this announces the sync bytes.
    private static final int ESCAPE = -1;

    private Headers() {}

    static String readText(FileCursor in) {
        return in.take(in.readVLong()).readText();
    }

    static void writeText(String text, BytesBuilder out) {
        Integers.writeVLong(text.getBytes(StandardCharsets.UTF_8).length, out);
        out.write(text);
    }

    static boolean readFlag(FileCursor in) {
        return in.take(1).readByte() != 0;
    }

    static StreamCodec readCodec(FileCursor in) {
        String name = readText(in);
        return StreamCodec.named(name)
                .orElseThrow(() -> new Damage("its codec, " + Damage.quote(name) + ", is not one that Skep knows"));
    }

    /// The metadata's value for `key`, or an empty text.
    static String readMetadata(FileCursor in, String key) {
        String found = "";
        for (int count = in.readInt(); count > 0; count--) {
            boolean matches = readText(in).equals(key);
            String value = readText(in);
            found = matches ? value : found;
        }
        return found;
    }

    /// The marker of a file whose header has `sync`.
    static byte[] marker(byte[] sync) {
        return ByteBuffer.allocate(Integer.BYTES + sync.length)
                .putInt(ESCAPE)
                .put(sync)
                .array();
    }

    static byte[] readMarker(FileCursor in) {
        return marker(in.take(SyncedFile.SYNC_BYTES).readAll());
    }

    /// Empties `plain`, and returns what it held as it is stored.
    static byte[] drain(BytesBuilder plain, @Nullable StreamCodec codec) throws IOException {
        int length = plain.position();
        plain.moveTo(0);
        if (codec == null) {
            return Arrays.copyOf(plain.room(0), length);
        }
        return codec.compress(plain.room(0), length);
    }
}
