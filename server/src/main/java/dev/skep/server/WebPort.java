package dev.skep.server;

import dev.skep.server.hive.Sessions;
import dev.skep.server.transport.Listening;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;

/// The port for browsers and load balancers.
final class WebPort implements AutoCloseable {
    private static final Duration IDLE = Duration.ofSeconds(30);

    private final Javalin javalin;

    WebPort(Listening listening, long port, Sessions sessions, WebSite site) {

        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.jetty.addConnector((server, http) -> {
                http.addCustomizer(new SecureRequestCustomizer(false));
                return listening.bind(server, port, "--web-port", IDLE, new HttpConnectionFactory(http));
            });
            config.routes.get("/health", request -> health(request, sessions));
            site.addTo(config);
        });
        javalin.start();
    }

    int port() {
        return javalin.port();
    }

    @Override
    public void close() {
        javalin.stop();
    }

    /// Needs no password, and so tells nothing else.
    private static void health(Context request, Sessions sessions) {
        if (sessions.isStopping()) {
            request.status(HttpStatus.SERVICE_UNAVAILABLE).result("stopping\n");
        } else {
            request.result("ok\n");
        }
    }
}
