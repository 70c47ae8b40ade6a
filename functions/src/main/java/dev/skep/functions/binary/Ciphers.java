package dev.skep.functions.binary;

import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.State;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/// AES as Hive has it: ECB mode with PKCS #5 padding, so equal blocks of text give equal blocks of cipher.
public final class Ciphers {
    private Ciphers() {}

    @Scalar(
            name = "aes_encrypt",
            doc = "`value` encrypted with AES in ECB mode; NULL unless `key` has 16, 24 or 32 bytes.")
    @Example(sql = "base64(aes_encrypt('ABC', '1234567890123456'))", result = "y6Ss+zCYObpCbgfWfyNWTw==")
    public static byte @Nullable [] encrypt(@Lenient Bytes value, @Lenient Bytes key, @State Aes aes) {
        return aes.apply(Cipher.ENCRYPT_MODE, value, key);
    }

    @Scalar(name = "aes_decrypt", doc = "What `aes_encrypt` was given; NULL if `key` does not fit.")
    @Example(sql = "aes_decrypt(unbase64('y6Ss+zCYObpCbgfWfyNWTw=='), '1234567890123456')", result = "ABC")
    public static byte @Nullable [] decrypt(@Sql("binary") Bytes value, @Lenient Bytes key, @State Aes aes) {
        return aes.apply(Cipher.DECRYPT_MODE, value, key);
    }

    /// A cipher, set up for the key that was last used.
    public static final class Aes {
        private @Nullable Cipher cipher;
        private byte[] lastKey = {};

        @SuppressWarnings("InsecureCryptoUsage") // The mode is Hive's; another would not read its users' data.
        private byte @Nullable [] apply(int mode, Bytes value, Bytes key) {
            if (key.length() != 16 && key.length() != 24 && key.length() != 32) {
                return null;
            }
            try {
                if (cipher == null || !Arrays.equals(lastKey, 0, lastKey.length, key.data(), key.start(), key.end())) {
                    lastKey = key.toArray();
                    cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
                    cipher.init(mode, new SecretKeySpec(lastKey, "AES"));
                }
                return cipher.doFinal(value.data(), value.start(), value.length());
            } catch (GeneralSecurityException _) {
                cipher = null;
                return null;
            }
        }
    }
}
