package dev.skep.functions.binary;

import dev.skep.core.text.Words;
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
        int start = out.position();
        long second = hexDigits(used + 4);
        long third = hexDigits(used + 8);
        // Each word's second half is overwritten by the next, a hyphen further on.
        Words.writeLong(target, start, hexDigits(used));
        Words.writeLong(target, start + 9, second);
        Words.writeLong(target, start + 14, second >>> 32);
        Words.writeLong(target, start + 19, third);
        Words.writeLong(target, start + 24, third >>> 32);
        Words.writeLong(target, start + 28, hexDigits(used + 12));
        for (int hyphen = 8; hyphen < 24; hyphen += 5) {
            target[start + hyphen] = '-';
        }
        used += BYTES;
        out.moveTo(start + LENGTH);
        out.endValue();
    }

    /// The eight digits of four bytes.
    private long hexDigits(int position) {
        long spread = Long.expand(Words.readInt(bits, position), 0x00FF00FF00FF00FFL);
        long nibbles = (spread >>> 4 | spread << 8) & Words.repeat(0x0F);
        long letters = ((nibbles + Words.repeat(6)) >>> 4) & Words.repeat(1);
        return nibbles + Words.repeat('0') + letters * ('a' - '9' - 1);
    }
}
