package dev.skep.metastore.jdbc;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads the key stores in which `hadoop credential create` keeps passwords out of `hive-site.xml`.
final class CredentialStores {
    private static final String PATH = "hadoop.security.credential.provider.path";
    private static final List<String> LOCAL = List.of("jceks://file/", "localjceks://file/");

    private CredentialStores() {}

    /// The password called `name`, from the first store on the machine's disk that has it.
    static Optional<String> find(Settings settings, String name) {
        for (String entry : settings.values().getOrDefault(PATH, "").split(",", 0)) {
            String provider = entry.strip();
            for (String prefix : LOCAL) {
                if (provider.startsWith(prefix)
                        && read(Path.of(provider.substring(prefix.length() - 1)), name) instanceof Key key) {
                    return Optional.of(new String(key.getEncoded(), StandardCharsets.UTF_8));
                }
            }
        }
        return Optional.empty();
    }

    private static @Nullable Key read(Path file, String name) {
        char[] password = Objects.requireNonNullElse(System.getenv("HADOOP_CREDSTORE_PASSWORD"), "none")
                .toCharArray();
        try (InputStream in = Files.newInputStream(file)) {
            KeyStore store = KeyStore.getInstance("jceks");
            store.load(in, password);
            return store.getKey(name, password);
        } catch (IOException | GeneralSecurityException e) {
            throw new SkepException(
                            ErrorCode.INVALID_SETTING,
                            "The key store " + file + ", which " + PATH + " names, cannot be read: " + e,
                            "If it has a password, put that in HADOOP_CREDSTORE_PASSWORD.")
                    .causedBy(e);
        }
    }
}
