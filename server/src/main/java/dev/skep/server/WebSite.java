package dev.skep.server;

import dev.skep.server.hive.Sessions;
import dev.skep.server.transport.Listening;
import dev.skep.server.transport.PasswordCheck;
import dev.skep.session.Skep;
import io.javalin.config.JavalinConfig;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// What the web port serves besides `/health`.
public interface WebSite {
    /// Nothing.
    WebSite NONE = new WebSite() {};

    /// What a site has of its server.
    ///
    /// @param passwords null if everyone comes in with all rights
    /// @param sessions those of Hive's clients
    /// @param notices takes what the operator should know
    record Host(
            Skep skep,
            @Nullable PasswordCheck passwords,
            Listening listening,
            Sessions sessions,
            Consumer<String> notices) {}

    default void addTo(JavalinConfig config) {}

    /// The lines that tell the operator how to reach it.
    ///
    /// @param url of the web port, with no slash at its end
    default List<String> addresses(String url) {
        return List.of();
    }

    /// What to tell the person who starts the server, and nobody else. Empty, or whole lines.
    default String welcome(String url) {
        return "";
    }

    /// Lets its statements run for `grace` at most, then cancels them and closes its sessions.
    default void stop(Duration grace) {}
}
