package dev.skep.server.transport;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What an `Authorization` header of HTTP Basic holds.
public record BasicCredentials(String user, String password) {
    private static final String SCHEME = "Basic ";

    /// Empty for a header of another kind, or one that cannot be read.
    public static Optional<BasicCredentials> in(@Nullable String header) {
        if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return Optional.empty();
        }
        try {
            byte[] decoded =
                    Base64.getDecoder().decode(header.substring(SCHEME.length()).strip());
            String[] pair = new String(decoded, StandardCharsets.UTF_8).split(":", 2);
            return pair.length == 2 ? Optional.of(new BasicCredentials(pair[0], pair[1])) : Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return user;
    }
}
