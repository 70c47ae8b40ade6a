package dev.skep.web;

import dev.skep.core.Host;
import dev.skep.core.Lists;
import dev.skep.server.WebSite;
import dev.skep.server.hive.SessionSummary;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.access.Users;
import dev.skep.web.admin.JobApi;
import dev.skep.web.admin.Metrics;
import dev.skep.web.admin.UserApi;
import dev.skep.web.browse.FileApi;
import dev.skep.web.browse.TableApi;
import dev.skep.web.editor.Desks;
import dev.skep.web.editor.EditorApi;
import dev.skep.web.editor.RunApi;
import dev.skep.web.editor.RunHistory;
import dev.skep.web.http.Origins;
import dev.skep.web.http.PageFiles;
import dev.skep.web.http.Routes;
import dev.skep.web.imports.ImportApi;
import dev.skep.web.login.LoginApi;
import dev.skep.web.login.Logins;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.HandlerType;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The web page, its API and `/metrics`, as a server's web port serves them.
public final class WebApp implements WebSite {
    private static final long SWEEP_SECONDS = 1;

    private final Host host;
    private final Skep skep;
    private final @Nullable Path page;
    private final boolean printsLink;
    private final Logins logins;
    private final Desks desks;
    private final RunHistory history;
    private final ImportApi imports;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("skep-web-run").daemon().factory());
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("skep-web-sweeper").daemon().factory());
    private @Nullable Routes routes;

    /// @param page the folder of the page's files; null if it was not built
    /// @param printsLink whether the server's output goes to a person, and not into a log, so that it may hold a
    ///     link that signs the first admin in
    public WebApp(Host host, @Nullable Path page, boolean printsLink) {
        this.host = host;
        this.skep = host.skep();
        this.page = page;
        this.printsLink = printsLink;
        logins = new Logins(host);
        desks = new Desks(this::openSession, skep.settings(), threads);
        history = new RunHistory(skep.users().documents(), host.notices());
        imports = new ImportApi(skep);
    }

    @Override
    public void addTo(JavalinConfig config) {
        if (host.listening().address().isLoopbackAddress()) {
            config.http.compressionStrategy = CompressionStrategy.NONE;
        }
        config.jetty.modifyHttpConfiguration(http -> http.setSendServerVersion(false));
        config.routes.before(new Origins(host.listening(), skep.settings())::check);
        Routes api = new Routes(config.routes, logins::require, this::openSession, host.notices());
        new LoginApi(skep, logins).addTo(api);
        new RunApi(host, desks, history, threads).addTo(api);
        new EditorApi(skep.users().documents(), history).addTo(api);
        new TableApi(skep.settings()).addTo(api);
        new FileApi(skep.settings()).addTo(api);
        imports.addTo(api);
        new JobApi(skep, this::sessions).addTo(api);
        new UserApi(skep, desks::closeAllOf).addTo(api);
        new Metrics(skep, this::sessions).addTo(api);
        api.open(HandlerType.GET, "*", new PageFiles(page)::serve);
        routes = api;
        var _ = sweeper.scheduleWithFixedDelay(this::sweep, SWEEP_SECONDS, SWEEP_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public List<String> addresses(String url) {
        return List.of("Web page   " + url + "/");
    }

    @Override
    public String welcome(String url) {
        if (!logins.hasFirstPassword()) {
            return "";
        }
        String password = "as " + Users.FIRST_ADMIN + ", with the password in "
                + skep.home().resolve(Users.FIRST_PASSWORD_FILE) + "\n";
        return printsLink
                ? "\nTo begin, open this link. It signs you in, once:\n  " + url + "/#token=" + logins.linkToken()
                        + "\nOr sign in " + password
                : "\nTo begin, open the web page and sign in " + password;
    }

    @Override
    public void stop(Duration grace) {
        Instant deadline = Instant.now().plus(grace);
        sweeper.close();
        desks.stop(deadline);
        if (routes != null) {
            routes.stop(deadline);
        }
        threads.close();
        history.close();
        imports.stop();
    }

    private Session openSession(String user) {
        host.sessions().checkNotStopping();
        Session session = host.passwords() == null ? skep.openSession(user) : skep.openCheckedSession(user);
        // A grid has no use for a table's name in each heading.
        session.set("hive.resultset.use.unique.column.names", "false");
        session.describeForPrograms();
        return session;
    }

    private List<SessionSummary> sessions() {
        return Lists.concat(host.sessions().list(), desks.list());
    }

    private void sweep() {
        desks.sweep();
        imports.sweep();
    }
}
