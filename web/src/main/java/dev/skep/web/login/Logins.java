package dev.skep.web.login;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.metastore.access.Account;
import dev.skep.server.WebSite;
import dev.skep.server.transport.BasicCredentials;
import dev.skep.server.transport.PasswordCheck;
import dev.skep.session.access.AccessSettings;
import dev.skep.session.access.Users;
import dev.skep.session.settings.ServerSettings;
import dev.skep.web.http.Caller;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Tokens;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/// Tells who a caller is, from HTTP Basic or from the cookie that signing in gave. Thread-safe.
public final class Logins {
    private static final Duration LIFETIME = Duration.ofHours(24);
    private static final Duration LINK_LIFETIME = Duration.ofMinutes(30);
    private static final int MOST_OF_A_USER = 100;

    /// A wrong password keeps its thread for seconds.
    private static final int MOST_CHECKS = 64;

    /// @param account as it was at the time, so that a new password or a removal, by any process, ends the login
    private record Login(String user, Optional<Account> account, Instant expires) {}

    private final Users users;
    private final @Nullable PasswordCheck passwords;
    private final boolean secure;
    private final boolean ldap;
    private final Semaphore checks = new Semaphore(MOST_CHECKS);
    private final Map<String, Login> byCookie = new ConcurrentHashMap<>();
    private final Map<String, Login> byLink = new ConcurrentHashMap<>();

    public Logins(WebSite.Host host) {
        Settings settings = host.skep().settings();
        users = host.skep().users();
        passwords = host.passwords();
        secure = host.listening().tls() != null || settings.get(ServerSettings.TLS_PROXY);
        ldap = !settings.get(AccessSettings.LDAP_URL).isEmpty();
    }

    /// `password`, `ldap` or `none`.
    public String kind() {
        return passwords == null ? "none" : ldap ? "ldap" : "password";
    }

    public boolean hasFirstPassword() {
        return kind().equals("password") && users.hasFirstPassword();
    }

    /// A token that signs in the first admin, once and soon.
    public String linkToken() {
        String token = Tokens.next();
        byLink.put(token, login(Users.FIRST_ADMIN, LINK_LIFETIME));
        return token;
    }

    /// No `WWW-Authenticate` goes with the refusal: a browser would ask for the password itself, and never forget it.
    public Caller require(Context context) {
        return find(context)
                .orElseThrow(() -> new SkepException(
                        ErrorCode.SIGN_IN_FAILED,
                        "You are not signed in",
                        "Scripts send a name and password by HTTP Basic, as curl -u does."));
    }

    Optional<Caller> find(Context context) {
        if (passwords == null) {
            return Optional.of(new Caller(System.getProperty("user.name"), Caller.NO_ACCOUNT));
        }
        if (context.header("Authorization") instanceof String header) {
            return Optional.of(callerOf(login(verifyBasic(context, header), Duration.ZERO)));
        }
        return Optional.ofNullable(context.cookie(cookieName(context)))
                .map(byCookie::get)
                .filter(this::isValid)
                .map(Logins::callerOf);
    }

    /// Returns the name by which the warehouse knows the user.
    String verify(Context context, String user, String password) {
        if (passwords == null) {
            throw Problems.invalid("This server asks for no passwords", null);
        }
        if (!checks.tryAcquire()) {
            throw new SkepException(
                    ErrorCode.TOO_MANY_REQUESTS, "Too many are signing in at once", "Try again in a moment.");
        }
        try {
            return passwords.verify(user, password, InetAddress.ofLiteral(context.ip()));
        } finally {
            checks.release();
        }
    }

    String redeem(String token) {
        Login login = byLink.remove(token);
        if (login == null || !isValid(login)) {
            throw new SkepException(
                    ErrorCode.SIGN_IN_FAILED,
                    "That link has been used, or is too old",
                    "Sign in as admin, with the password in the file that the server named when it started.");
        }
        return login.user;
    }

    Caller signIn(Context context, String user) {
        Instant now = Instant.now();
        byCookie.values().removeIf(login -> login.expires.isBefore(now));
        byCookie.values().stream()
                .filter(login -> login.user.equals(user))
                .sorted(Comparator.comparing(Login::expires).reversed())
                .skip(MOST_OF_A_USER - 1)
                .toList()
                .forEach(byCookie.values()::remove);
        String token = Tokens.next();
        Login login = login(user, LIFETIME);
        byCookie.put(token, login);
        setCookie(context, token, LIFETIME);
        return callerOf(login);
    }

    void signOut(Context context) {
        Optional.ofNullable(context.cookie(cookieName(context))).ifPresent(byCookie::remove);
        setCookie(context, "", Duration.ZERO);
    }

    private String verifyBasic(Context context, String header) {
        BasicCredentials given = BasicCredentials.in(header)
                .orElseThrow(() -> new SkepException(
                        ErrorCode.SIGN_IN_FAILED, "The Authorization header is not that of HTTP Basic"));
        return verify(context, given.user(), given.password());
    }

    private Login login(String user, Duration lifetime) {
        return new Login(user, users.account(user), Instant.now().plus(lifetime));
    }

    private boolean isValid(Login login) {
        return login.expires.isAfter(Instant.now()) && login.account.equals(users.account(login.user));
    }

    private static Caller callerOf(Login login) {
        return new Caller(login.user, login.account.map(Account::id).orElse(Caller.NO_ACCOUNT));
    }

    private void setCookie(Context context, String value, Duration age) {
        context.cookie(new Cookie(
                cookieName(context), value, "/", (int) age.toSeconds(), secure, true, null, SameSite.STRICT));
    }

    /// Browsers share cookies among the ports of a host, and two servers must not sign each other's users out.
    private static String cookieName(Context context) {
        return "skep-" + context.req().getLocalPort();
    }
}
