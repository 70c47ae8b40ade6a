package dev.skep.sql.tree;

/// `USER ann`, `ROLE admin` or `GROUP staff`.
public record Owner(Kind kind, String name) {
    public enum Kind {
        USER,
        ROLE,
        GROUP
    }
}
