package dev.skep.web.http;

import java.security.SecureRandom;
import java.util.HexFormat;

/// Names that cannot be guessed.
public final class Tokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    public static String next() {
        byte[] bytes = new byte[18];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
