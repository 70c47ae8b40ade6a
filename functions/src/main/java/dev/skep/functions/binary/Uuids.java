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
    private static final long VERSION = 0x40L << 48;
    private static final long VARIANT = 0x80;

    private final Cipher stream;
    private byte[] bits = new byte[256 * BYTES];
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
        long first = (Words.readLong(bits, used) & ~(0xF0L << 48)) | VERSION;
        long second = (Words.readLong(bits, used + Long.BYTES) & ~0xC0L) | VARIANT;
        used += BYTES;
        byte[] target = out.room(LENGTH);
        int start = out.position();
        long middle = hexDigits(first >>> 32);
        long later = hexDigits(second);
        Words.writeLong(target, start, hexDigits(first));
        Words.writeLong(
                target, start + 8, '-' | (middle & 0xFFFFFFFFL) << 8 | (long) '-' << 40 | (middle >>> 32) << 48);
        Words.writeLong(target, start + 16, middle >>> 48 | '-' << 16 | (later & 0xFFFFFFFFL) << 24 | (long) '-' << 56);
        Words.writeLong(target, start + 24, later >>> 32);
        Words.writeLong(target, start + 28, hexDigits(second >>> 32));
        out.moveTo(start + LENGTH);
        out.endValue();
    }

    /// The eight digits of the lower four bytes.
    private static long hexDigits(long word) {
        long spread = Long.expand(word, 0x00FF00FF00FF00FFL);
        long nibbles = (spread >>> 4 | spread << 8) & Words.repeat(0x0F);
        long letters = ((nibbles + Words.repeat(6)) >>> 4) & Words.repeat(1);
        return nibbles + Words.repeat('0') + letters * ('a' - '9' - 1);
    }
}
