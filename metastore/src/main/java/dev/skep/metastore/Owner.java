package dev.skep.metastore;

import java.io.Serializable;

/// Who owns a database or a table.
public record Owner(String name, Kind kind) implements Serializable {
    /// What sort of principal an owner is.
    public enum Kind {
        USER,
        ROLE,
        GROUP
    }

    public static Owner user(String name) {
        return new Owner(name, Kind.USER);
    }
}
