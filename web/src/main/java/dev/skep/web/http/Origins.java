package dev.skep.web.http;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.server.transport.Listening;
import dev.skep.session.settings.WebSettings;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.util.HostPort;

/// Keeps other sites' pages from using a browser against this server, whether or not it asks for passwords.
public final class Origins {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
            "Cross-Origin-Opener-Policy", "same-origin",
            "Cross-Origin-Resource-Policy", "same-origin",
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "same-origin",
            "Cache-Control", "no-store");

    private final Set<String> names = new HashSet<>(Set.of("localhost"));
    private final boolean loopback;

    public Origins(Listening listening, Settings settings) {
        loopback = listening.address().isLoopbackAddress();
        Stream.concat(
                        Stream.of(listening.host(), listening.publicHost()),
                        Stream.of(settings.get(WebSettings.HOSTS).split(",", -1)))
                .filter(name -> !name.isBlank())
                .forEach(name -> names.add(hostOf(name.strip())));
    }

    public void check(Context context) {
        HEADERS.forEach(context::header);
        String host = Objects.requireNonNullElse(context.header("Host"), "");
        if (!isOwn(hostOf(host))) {
            throw new SkepException(
                    ErrorCode.ACCESS_DENIED,
                    "This server does not go by the name in the request's Host header",
                    "If that name is meant for it, the operator can add it to " + WebSettings.HOSTS.key() + ".");
        }
        // Either scheme will do, as a proxy may provide TLS. Another port of this machine is another origin.
        String origin = context.header("Origin");
        boolean foreign = origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !origin.equalsIgnoreCase("https://" + host);
        // Images, scripts and links send no Origin. A link to the page itself is harmless.
        String site = Objects.requireNonNullElse(context.header("Sec-Fetch-Site"), "none");
        if (foreign
                || !(site.equals("same-origin")
                        || site.equals("none")
                        || context.path().equals("/"))) {
            throw new SkepException(
                    ErrorCode.ACCESS_DENIED,
                    "Requests from the pages of other origins are refused",
                    "A proxy in front of Skep must pass on the Host header as the browser sent it.");
        }
    }

    /// A name can be made to lead here by whoever owns it. An address cannot, so any that may be this machine's, or
    /// that of a router in front of it, is taken.
    private boolean isOwn(String host) {
        try {
            return names.contains(host) || InetAddress.ofLiteral(host).isLoopbackAddress() || !loopback;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private static String hostOf(String authority) {
        try {
            return new HostPort(authority).getHost().toLowerCase(Locale.ROOT);
        } catch (IllegalArgumentException _) {
            return "?" + authority;
        }
    }
}
