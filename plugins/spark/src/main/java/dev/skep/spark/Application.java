package dev.skep.spark;

import dev.skep.core.StatementContext;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/// Spark's application, which starts on a thread of its own so that the statements that wait for it can be cancelled.
final class Application {
    private static final Duration STOPPING_TIME = Duration.ofSeconds(30);

    private final SparkSettings settings;
    private final CompletableFuture<Driver> started = new CompletableFuture<>();
    private final Thread starter;
    private volatile boolean stopped;

    /// @param previous is stopped first
    Application(SparkSettings settings, @Nullable Application previous) {
        this.settings = settings;
        this.starter = Thread.ofPlatform().name("skep-spark-start").daemon().unstarted(() -> start(previous));
        starter.start();
    }

    SparkSettings settings() {
        return settings;
    }

    boolean hasEnded() {
        return stopped
                || started.isCompletedExceptionally()
                || (started.isDone() && started.join().hasEnded());
    }

    Driver await(StatementContext context) {
        Patience patience = new Patience(context.settings(), "Spark's application has not started");
        while (true) {
            context.checkCancelled();
            patience.check();
            try {
                return started.get(Patience.STEP.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                // Time to look for a cancellation.
            } catch (ExecutionException e) {
                throw settings.explain("Spark's application could not start", e.getCause());
            } catch (InterruptedException _) {
                context.cancel();
            }
        }
    }

    private void start(@Nullable Application previous) {
        try {
            if (previous != null) {
                previous.stop();
            }
            Driver driver = new Driver(settings);
            started.complete(driver);
            if (stopped) {
                driver.close();
            }
        } catch (Throwable e) {
            started.completeExceptionally(e);
        }
    }

    void stop() {
        stopped = true;
        if (!started.isDone()) {
            starter.interrupt();
            try {
                starter.join(STOPPING_TIME);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        } else if (!started.isCompletedExceptionally()) {
            started.join().close();
        }
    }
}
