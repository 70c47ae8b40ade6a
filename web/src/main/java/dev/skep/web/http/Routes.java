package dev.skep.web.http;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Session;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/// Where endpoints are added. It signs each caller in, and turns what an endpoint returns or throws into JSON.
public final class Routes {
    /// Far fewer than the port has threads, so that one user's slow calls leave room for the others.
    static final int MOST_CALLS_OF_A_USER = 32;

    /// Answers a call with a record, a map, [Request#DONE] or [Request#SENT].
    public interface Endpoint {
        Object answer(Request request) throws IOException;
    }

    private final RoutesConfig routes;
    private final Function<Context, Caller> signIn;
    private final Function<String, Session> opener;
    private final Consumer<String> notices;
    private final Set<Request> active = new HashSet<>();

    /// @param signIn throws if the caller has not signed in
    public Routes(
            RoutesConfig routes,
            Function<Context, Caller> signIn,
            Function<String, Session> opener,
            Consumer<String> notices) {
        this.routes = routes;
        this.signIn = signIn;
        this.opener = opener;
        this.notices = notices;
        routes.exception(Exception.class, this::fail);
        routes.exception(HttpResponseException.class, this::fail);
    }

    public void get(String path, Endpoint endpoint) {
        add(HandlerType.GET, path, endpoint);
    }

    public void post(String path, Endpoint endpoint) {
        add(HandlerType.POST, path, endpoint);
    }

    public void put(String path, Endpoint endpoint) {
        add(HandlerType.PUT, path, endpoint);
    }

    public void delete(String path, Endpoint endpoint) {
        add(HandlerType.DELETE, path, endpoint);
    }

    /// A call for which nobody need have signed in.
    public void open(HandlerType method, String path, Function<Context, Object> endpoint) {
        routes.addHttpHandler(method, path, context -> send(context, endpoint.apply(context)));
    }

    /// Lets the calls that are under way go on until `deadline`, and then cancels their statements.
    public void stop(Instant deadline) {
        List<Request> left;
        synchronized (this) {
            try {
                while (!active.isEmpty() && Instant.now().isBefore(deadline)) {
                    wait(Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
                }
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
            left = List.copyOf(active);
        }
        left.forEach(Request::closeSession);
    }

    private void add(HandlerType method, String path, Endpoint endpoint) {
        routes.addHttpHandler(method, path, context -> {
            Request request = new Request(context, signIn.apply(context), opener);
            enter(request);
            try {
                send(context, endpoint.answer(request));
            } finally {
                leave(request);
                request.closeSession();
            }
        });
    }

    private synchronized void enter(Request request) {
        if (Lists.filter(active, other -> other.user().equals(request.user())).size() >= MOST_CALLS_OF_A_USER) {
            throw new SkepException(
                    ErrorCode.TOO_MANY_REQUESTS,
                    "You have " + MOST_CALLS_OF_A_USER + " calls under way",
                    "Wait for one to end.");
        }
        active.add(request);
    }

    private synchronized void leave(Request request) {
        active.remove(request);
        notifyAll();
    }

    private static void send(Context context, Object answer) {
        if (answer != Request.SENT) {
            context.contentType("application/json").result(Json.bytes(answer));
        }
    }

    private void fail(Exception thrown, Context context) {
        if (context.res().isCommitted()) {
            // A download that ended properly would be taken for a whole one.
            ServletContextRequest.getServletContextRequest(context.req())
                    .getServletChannel()
                    .abort(thrown);
            return;
        }
        SkepException failure = switch (thrown) {
            case SkepException known -> known;
            case HttpResponseException _ -> Problems.notFound("such call", "docs/web-api.md lists them.");
            default -> {
                notices.accept("A call to " + context.endpoint().path + " failed with "
                        + thrown.getClass().getName() + " at "
                        + Arrays.stream(thrown.getStackTrace()).limit(8).toList());
                yield new SkepException(
                        ErrorCode.INTERNAL,
                        "The server failed to answer",
                        "This is a fault in Skep. The server's output has the details.");
            }
        };
        context.res().resetBuffer();
        context.res().setContentLengthLong(-1);
        context.removeHeader("Content-Disposition").status(Problems.statusOf(failure.code()));
        send(context, Map.of("error", Problems.Shown.of(failure)));
    }
}
