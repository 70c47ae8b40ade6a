package dev.skep.functions.binary;

import dev.skep.core.vector.BytesBuilder;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
/// Unpredictable UUIDs of version 4. Their bits are the stream of AES under a random key, which is many times faster
/// than drawing them all from `SecureRandom`.

public final class Uuids {
    private static final int BYTES = 16;
    private static final int LENGTH = 36;

    /// A bit for each byte that a hyphen precedes.
    private static final int HYPHENS = 1 << 4 | 1 << 6 | 1 << 8 | 1 << 10;

    private final Cipher stream;
    private byte[] bits = new byte[64 * BYTES];
    private int used = bits.length;

    public Uuids() throws GeneralSecurityException {
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        stream = Cipher.getInstance("AES/CTR/NoPadding");
        stream.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[BYTES]));
    }

    void append(BytesBuilder out) {
        if (used == bits.length) {
            bits = stream.update(bits);
            used = 0;
        }
        bits[used + 6] = (byte) ((bits[used + 6] & 0x0F) | 0x40);
        bits[used + 8] = (byte) ((bits[used + 8] & 0x3F) | 0x80);
        byte[] target = out.room(LENGTH);
        int position = out.position();
        for (int i = 0; i < BYTES; i++) {
            target[position] = '-';
            position += (HYPHENS >> i) & 1;
            target[position++] = Encodings.LOWER_DIGITS[(bits[used + i] >> 4) & 15];
            target[position++] = Encodings.LOWER_DIGITS[bits[used + i] & 15];
        }
        used += BYTES;
        out.moveTo(position);
        out.endValue();
    }
}
