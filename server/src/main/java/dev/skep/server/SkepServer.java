package dev.skep.server;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.server.hive.HiveService;
import dev.skep.server.hive.SessionSummary;
import dev.skep.server.hive.Sessions;
import dev.skep.server.metastore.MetastoreService;
import dev.skep.server.signin.SignIn;
import dev.skep.server.transport.CallHandler;
import dev.skep.server.transport.Listening;
import dev.skep.server.transport.PasswordCheck;
import dev.skep.server.transport.ThriftPort;
import dev.skep.session.Skep;
import dev.skep.session.access.PrivateFiles;
import dev.skep.session.settings.ServerSettings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A warehouse's server: HiveServer2's port, the web port, and its node in ZooKeeper. [ServerSettings] has its keys.
public final class SkepServer implements AutoCloseable {
    private final Settings settings;
    private final Listening listening;
    private final Sessions sessions;
    private final WebSite site;
    private final ThriftPort.Rules rules;
    private final List<String> addresses = new ArrayList<>();

    /// What closes each port, the latest first.
    private final Deque<Runnable> ports = new ArrayDeque<>();

    private @Nullable Registration registration;
    private int port;
    private int webPort;
    private int metastorePort = -1;

    private SkepServer(
            Skep skep, boolean asksPasswords, Consumer<String> notices, Function<WebSite.Host, WebSite> siteOf) {
        settings = skep.settings();
        listening = Exposure.of(settings, asksPasswords);
        if (PrivateFiles.close(skep.home())) {
            notices.accept(
                    "Closed " + skep.home() + " to the machine's other users, who could have read every table there");
        }
        PasswordCheck passwords = asksPasswords ? SignIn.open(skep, notices)::verify : null;
        sessions = new Sessions(asksPasswords ? skep::openCheckedSession : skep::openSession, settings, notices);
        rules = new ThriftPort.Rules(
                passwords,
                settings.get(ServerSettings.HTTP_PATH).replaceAll("^/+|/+\\*?$", ""),
                settings.get(ServerSettings.SIGN_IN_TIMEOUT),
                settings.get(ServerSettings.IDLE_SESSION),
                mostConnections(settings));
        site = siteOf.apply(new WebSite.Host(skep, passwords, listening, sessions, notices));
    }

    /// Returns when clients can connect.
    ///
    /// @param asksPasswords false to let everyone in with all rights, which is refused off loopback
    /// @param notices takes what the operator should know
    public static SkepServer start(Skep skep, boolean asksPasswords, Consumer<String> notices) {
        return start(skep, asksPasswords, notices, _ -> WebSite.NONE);
    }

    /// As [#start(Skep, boolean, Consumer)], with more than `/health` on the web port.
    public static SkepServer start(
            Skep skep, boolean asksPasswords, Consumer<String> notices, Function<WebSite.Host, WebSite> siteOf) {
        SkepServer server = new SkepServer(skep, asksPasswords, notices, siteOf);
        try {
            server.listen();
            server.serveMetastore(skep, notices);
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
        return server;
    }

    public int port() {
        return port;
    }

    public int webPort() {
        return webPort;
    }

    /// How to sign in for the first time; empty once that is done. Unlike the addresses, it may hold a secret.
    public String welcome() {
        return site.welcome(webUrl());
    }

    /// The web port's address, with no slash at its end.
    public String webUrl() {
        return (listening.tls() != null ? "https://" : "http://") + listening.authority(webPort);
    }

    /// -1 unless it was asked for.
    public int metastorePort() {
        return metastorePort;
    }

    /// A line for each way to reach the server.
    public List<String> addresses() {
        return List.copyOf(addresses);
    }

    public List<SessionSummary> sessions() {
        return sessions.list();
    }

    /// Sends new clients elsewhere, gives running statements a moment, then cancels them and closes all sessions.
    @Override
    public void close() {
        if (registration != null) {
            registration.close();
        }
        Duration grace = settings.get(ServerSettings.STOP_GRACE);
        long start = System.nanoTime();
        sessions.drain(grace);
        site.stop(grace.minusNanos(System.nanoTime() - start));
        sessions.close();
        while (!ports.isEmpty()) {
            ports.pop().run();
        }
    }

    private void listen() {
        HiveService service = new HiveService(sessions, settings);
        port = serve(settings.get(ServerSettings.PORT), "--port", service);
        int httpPort = settings.get(ServerSettings.TRANSPORT).equals("binary")
                        || settings.get(ServerSettings.HTTP_PORT) == port
                ? port
                : serve(settings.get(ServerSettings.HTTP_PORT), ServerSettings.HTTP_PORT.key(), service);
        WebPort web = new WebPort(listening, settings.get(ServerSettings.WEB_PORT), sessions, site);
        ports.push(web::close);
        webPort = web.port();
        addresses.addAll(site.addresses(webUrl()));
        boolean tls = listening.tls() != null;
        String url = "jdbc:hive2://%s/default" + (tls ? ";ssl=true" : "");
        addresses.add("JDBC       " + url.formatted(listening.authority(port)));
        addresses.add("Over HTTP  " + url.formatted(listening.authority(httpPort)) + ";transportMode=http;httpPath="
                + rules.httpPath());
        addresses.add("Health     " + webUrl() + "/health");
        if (settings.get(ServerSettings.DISCOVERY)) {
            int published = settings.get(ServerSettings.TRANSPORT).equals("http") ? httpPort : port;
            registration = new Registration(settings, listening, published, rules.passwords() != null);
            addresses.add("Discovery  jdbc:hive2://" + registration.quorum()
                    + "/default;serviceDiscoveryMode=zooKeeper;zooKeeperNamespace="
                    + settings.get(ServerSettings.ZOOKEEPER_NAMESPACE));
        }
    }

    private void serveMetastore(Skep skep, Consumer<String> notices) {
        long wanted = settings.get(ServerSettings.METASTORE_PORT);
        String user = settings.get(ServerSettings.METASTORE_USER);
        if (wanted == -1) {
            return;
        }
        Listening place = Exposure.ofMetastore(settings, notices);
        int connections = Math.clamp(settings.get(ServerSettings.METASTORE_CONNECTIONS), 1, 100_000);
        ThriftPort opened = new ThriftPort(
                place,
                wanted,
                "--metastore-port",
                new ThriftPort.Rules(null, "metastore", rules.patience(), rules.idleTimeout(), connections),
                new MetastoreService(skep, user.isEmpty() ? null : user));
        ports.push(opened::close);
        metastorePort = opened.port();
        addresses.add("Metastore  thrift://" + place.authority(metastorePort)
                + (user.isEmpty() ? " (read-only)" : " (as " + user + ")"));
    }

    /// Returns the port that was bound.
    private int serve(long wanted, String option, CallHandler service) {
        ThriftPort opened = new ThriftPort(listening, wanted, option, rules, service);
        ports.push(opened::close);
        return opened.port();
    }

    /// More than the sessions, so that a client of a full server gets in far enough to be told so.
    private static int mostConnections(Settings settings) {
        long sessions = settings.get(ServerSettings.MOST_SESSIONS);
        if (sessions < 1 || sessions > 100_000) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    ServerSettings.MOST_SESSIONS.key() + " cannot be " + sessions,
                    "It takes a number from 1 to 100000.");
        }
        return (int) (2 * sessions + 100);
    }
}
