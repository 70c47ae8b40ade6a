package dev.skep.web.login;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.session.Installation;
import dev.skep.session.Skep;
import dev.skep.session.settings.HiveSettings;
import dev.skep.session.settings.WebSettings;
import dev.skep.tables.fs.Locations;
import dev.skep.web.http.Caller;
import dev.skep.web.http.Json;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import dev.skep.web.http.ShownPaths;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import org.jspecify.annotations.Nullable;

/// Signing in and out, and one's own password.
public final class LoginApi {
    private static final int LONGEST_CREDENTIALS = 16 << 10;

    record Credentials(
            @Nullable String user,
            @Nullable String password,
            @Nullable String token) {}

    record Change(@Nullable String current, @Nullable String password) {}

    record State(
            @Nullable String user,
            boolean admin,
            String auth,
            boolean firstPassword,
            String version,
            @Nullable String warehouse,
            @Nullable String home,
            long uploadLimit) {}

    private final Skep skep;
    private final Logins logins;

    public LoginApi(Skep skep, Logins logins) {
        this.skep = skep;
        this.logins = logins;
    }

    public void addTo(Routes routes) {
        routes.open(
                HandlerType.GET,
                "/api/login",
                context -> state(logins.find(context).orElse(null)));
        routes.open(HandlerType.POST, "/api/login", this::signIn);
        routes.open(HandlerType.DELETE, "/api/login", context -> {
            logins.signOut(context);
            return Request.DONE;
        });
        routes.post("/api/password", this::changePassword);
    }

    private State signIn(Context context) {
        Credentials given = Json.read(Request.bodyText(context, LONGEST_CREDENTIALS), Credentials.class);
        String user = given.token != null
                ? logins.redeem(given.token)
                : logins.verify(
                        context,
                        Problems.required(given.user, "user").strip(),
                        Problems.required(given.password, "password"));
        return state(logins.signIn(context, user));
    }

    private Object changePassword(Request request) {
        Change change = request.body(Change.class);
        if (logins.kind().equals("ldap")) {
            throw Problems.invalid("Your password is kept by LDAP", "Change it there.");
        }
        try {
            logins.verify(request.context(), request.user(), Problems.required(change.current, "current"));
        } catch (SkepException e) {
            // The caller is still signed in, which 401 would deny.
            throw e.code() == ErrorCode.SIGN_IN_FAILED
                    ? new SkepException(ErrorCode.ACCESS_DENIED, "The current password is wrong").causedBy(e)
                    : e;
        }
        skep.users().setPassword(request.user(), Problems.required(change.password, "password"));
        logins.signIn(request.context(), request.user());
        return Request.DONE;
    }

    private State state(@Nullable Caller caller) {
        Settings settings = skep.settings();
        String user = caller == null ? null : caller.user();
        ShownPaths paths = new ShownPaths(settings);
        return new State(
                user,
                user != null
                        && (logins.kind().equals("none")
                                || skep.permissions(user).isAdmin()),
                logins.kind(),
                logins.hasFirstPassword(),
                Installation.version(),
                user == null ? null : paths.of(Locations.resolve(settings.get(HiveSettings.WAREHOUSE), settings, user)),
                user == null ? null : paths.of(Locations.home(paths.root(), user)),
                settings.get(WebSettings.UPLOAD_SIZE));
    }
}
