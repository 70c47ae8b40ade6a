package dev.skep.functions.binary;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Checksums and cryptographic hashes of a string's UTF-8 or of a BINARY.
public final class Digests {
    private Digests() {}

    @Scalar(name = "md5", doc = "The MD5 hash, in hexadecimal digits.")
    @Example(sql = "md5('ABC')", result = "902fbdd2b1df0c4f70b4a5d23525e932")
    public static void md5(@Lenient Bytes value, @State Hasher hasher, BytesBuilder out) {
        hasher.append("MD5", value, out);
    }

    @Scalar(
            name = {"sha1", "sha"},
            doc = "The SHA-1 hash, in hexadecimal digits.")
    @Example(sql = "sha1('ABC')", result = "3c01bdbb26f358bab27f267924aa2c9a03fcfdb8")
    public static void sha1(@Lenient Bytes value, @State Hasher hasher, BytesBuilder out) {
        hasher.append("SHA-1", value, out);
    }

    @Scalar(
            name = "sha2",
            doc =
                    "The SHA-2 hash of 224, 256 (also for 0), 384 or 512 `bits`, in hexadecimal digits. As in Hive, 1 gives SHA-1; any other length gives NULL.")
    @Example(sql = "substr(sha2('ABC', 256), 1, 16)", result = "b5d4045c3f466fa9")
    public static void sha2(@Lenient Bytes value, int bits, @State Hasher hasher, BytesBuilder out) {
        switch (bits) {
            case 1 -> hasher.append("SHA-1", value, out);
            case 224 -> hasher.append("SHA-224", value, out);
            case 0, 256 -> hasher.append("SHA-256", value, out);
            case 384 -> hasher.append("SHA-384", value, out);
            case 512 -> hasher.append("SHA-512", value, out);
            default -> out.appendNull();
        }
    }

    @Scalar(name = "crc32", doc = "The CRC-32 checksum.")
    @Example(sql = "crc32('ABC')", result = "2743272264")
    public static long crc32(@Lenient Bytes value) {
        CRC32 checksum = new CRC32();
        checksum.update(value.data(), value.start(), value.length());
        return checksum.getValue();
    }

    /// Keeps the digest that was last used.
    public static final class Hasher {
        private @Nullable MessageDigest digest;

        public void append(String algorithm, Bytes value, BytesBuilder out) {
            try {
                digest = digest != null && digest.getAlgorithm().equals(algorithm)
                        ? digest
                        : MessageDigest.getInstance(algorithm);
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("Every JDK has " + algorithm, e);
            }
            digest.update(value.data(), value.start(), value.length());
            Encodings.appendLowerHex(digest.digest(), out);
        }
    }
}
