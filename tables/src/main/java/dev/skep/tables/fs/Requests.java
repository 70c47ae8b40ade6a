package dev.skep.tables.fs;

import dev.skep.core.Lists;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Overlaps calls that spend their time waiting for a server or a disk.
public final class Requests {
    private static final int MOST_AT_ONCE = 32;

    private Requests() {}

    /// As [#map] if any item's location is remote. Others are quicker in turn.
    public static <T, R> List<R> mapAt(List<T> items, Function<T, Location> place, Function<T, R> call) {
        return Lists.any(items, item -> place.apply(item).isRemote()) ? map(items, call) : Lists.map(items, call);
    }

    /// The results in order. After a failure no call starts, and it is thrown once those under way have ended.
    public static <T, R> List<R> map(Collection<T> items, Function<T, R> call) {
        if (items.size() < 2) {
            return Lists.map(items, call);
        }
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        List<Future<R>> results;
        try (ExecutorService threads = Executors.newFixedThreadPool(
                MOST_AT_ONCE, Thread.ofPlatform().name("skep-request").daemon().factory())) {
            results = Lists.map(items, item -> threads.submit(() -> unlessFailed(failure, () -> call.apply(item))));
        }
        return switch (failure.get()) {
            case null -> Lists.map(results, Future::resultNow);
            case Error error -> throw error;
            case Throwable other -> throw (RuntimeException) other;
        };
    }

    public static <T> void forEach(Collection<T> items, Consumer<T> call) {
        map(items, item -> {
            call.accept(item);
            return item;
        });
    }

    private static <R> R unlessFailed(AtomicReference<@Nullable Throwable> failure, Supplier<R> call) {
        if (failure.get() != null) {
            throw new CancellationException();
        }
        try {
            return call.get();
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            throw e;
        }
    }
}
