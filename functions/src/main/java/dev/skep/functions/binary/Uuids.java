package dev.skep.functions.binary;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Words;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/// Unpredictable UUIDs of version 4. Their bits are the stream of AES under a random key, which is many times faster
/// than drawing them all from `SecureRandom`.
@Declare(name = "uuid", usage = "uuid()", doc = "A random UUID.")
@Example(sql = "length(uuid())", result = "36")
public final class Uuids implements VectorFunction {
    private static final int BYTES = 16;
    private static final int LENGTH = 36;

    /// Few, so that the cipher is called often enough for the JIT to bring in the processor's AES instructions soon.
    private static final int AT_ONCE = 64;

    private static final long NIBBLES = 0x0F0F_0F0F_0F0F_0F0FL;
    private static final ThreadLocal<Cipher> STREAMS = ThreadLocal.withInitial(Uuids::newStream);

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(0, 0);
        return call.bound(PrimitiveType.STRING).nondeterministic();
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        byte[] zeros = new byte[AT_ONCE * BYTES];
        return (_, size, scratch) -> {
            Cipher stream = STREAMS.get();
            byte[] text = scratch.bytes(size * LENGTH);
            for (int row = 0; row < size; row += AT_ONCE) {
                write(stream.update(zeros), Math.min(AT_ONCE, size - row), text, row * LENGTH);
            }
            int[] starts = scratch.ints(size);
            int[] ends = scratch.ints(size);
            for (int row = 0; row < size; row++) {
                starts[row] = row * LENGTH;
                ends[row] = (row + 1) * LENGTH;
            }
            return new BytesVector(size, text, starts, ends, null);
        };
    }

    private static Cipher newStream() {
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        try {
            Cipher stream = Cipher.getInstance("AES/CTR/NoPadding");
            stream.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[BYTES]));
            return stream;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java has no AES in CTR mode", e);
        }
    }

    private static void write(byte[] bits, int count, byte[] text, int from) {
        for (int i = 0, at = from; i < count; i++, at += LENGTH) {
            long first = Words.readLong(bits, i * BYTES);
            long second = Words.readLong(bits, i * BYTES + Long.BYTES);
            // The version is the fifth digit of one word, and the variant the top of the first digit of the other.
            long versioned = hexDigits((first & ~(0xFL << 32)) | 4L << 32);
            long varied = hexDigits((second & ~0xCL) | 8);
            Words.writeLong(text, at, hexDigits(first >>> 4));
            Words.writeLong(
                    text, at + 8, '-' | (versioned & 0xFFFFFFFFL) << 8 | (long) '-' << 40 | (versioned >>> 32) << 48);
            Words.writeLong(
                    text, at + 16, versioned >>> 48 | '-' << 16 | (varied & 0xFFFFFFFFL) << 24 | (long) '-' << 56);
            Words.writeLong(text, at + 24, varied >>> 32);
            Words.writeLong(text, at + 28, hexDigits(second >>> 4));
        }
    }

    /// A digit for the lower half of each byte.
    private static long hexDigits(long word) {
        long nibbles = word & NIBBLES;
        long letters = ((nibbles + Words.repeat(6)) >>> 4) & Words.repeat(1);
        return nibbles + Words.repeat('0') + letters * ('a' - '9' - 1);
    }
}
