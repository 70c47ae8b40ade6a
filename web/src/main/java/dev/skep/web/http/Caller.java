package dev.skep.web.http;

/// Someone who has signed in.
///
/// @param account tells them from an earlier user of the same name
public record Caller(String user, long account) {
    /// Of a user of LDAP, or of a server that asks for no passwords.
    public static final long NO_ACCOUNT = -1;
}
