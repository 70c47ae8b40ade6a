package dev.skep.session;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/// What the environment says of this copy of Skep.
public final class Installation {
    static final String FOLDER_PROPERTY = "skep.install";

    private Installation() {}

    /// `SKEP_HOME`, or else `.skep` in the user's home folder.
    public static Path home() {
        return folderIn("SKEP_HOME")
                .orElseGet(() -> userHome().resolve(".skep"))
                .toAbsolutePath();
    }

    public static Path userHome() {
        return folderIn("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
    }

    /// The folder that an environment variable names.
    public static Optional<Path> folderIn(String variable) {
        String value = System.getenv(variable);
        return value == null || value.isEmpty() ? Optional.empty() : Optional.of(Path.of(value));
    }

    /// The folder of the package or checkout whose launcher started this process. Empty where Skep is embedded.
    public static Optional<Path> folder() {
        return Optional.ofNullable(System.getProperty(FOLDER_PROPERTY)).map(Path::of);
    }

    public static String version() {
        return Objects.requireNonNullElse(
                Installation.class.getPackage().getImplementationVersion(), "(development build)");
    }
}
