package dev.skep.core;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// The list operations that planning code uses everywhere. They start faster and run faster than streams.
public final class Lists {
    private Lists() {}

    public static <T, R> List<R> map(Collection<? extends T> items, Function<? super T, ? extends R> change) {
        List<R> mapped = new ArrayList<>(items.size());
        for (T item : items) {
            mapped.add(change.apply(item));
        }
        return mapped;
    }

    /// As [#map], but returns `items` itself if every item comes back as the same object.
    public static <T> List<T> mapIfChanged(List<T> items, UnaryOperator<T> change) {
        List<T> mapped = items;
        for (int i = 0; i < items.size(); i++) {
            T changed = change.apply(items.get(i));
            if (changed != items.get(i)) {
                mapped = mapped == items ? new ArrayList<>(items) : mapped;
                mapped.set(i, changed);
            }
        }
        return mapped;
    }

    public static <T> List<T> filter(Collection<? extends T> items, Predicate<? super T> test) {
        List<T> kept = new ArrayList<>();
        for (T item : items) {
            if (test.test(item)) {
                kept.add(item);
            }
        }
        return kept;
    }

    public static <T> boolean any(Collection<? extends T> items, Predicate<? super T> test) {
        for (T item : items) {
            if (test.test(item)) {
                return true;
            }
        }
        return false;
    }

    public static <T> boolean all(Collection<? extends T> items, Predicate<? super T> test) {
        for (T item : items) {
            if (!test.test(item)) {
                return false;
            }
        }
        return true;
    }

    /// A view of no more than `count` of `items`.
    public static <T> List<T> first(List<T> items, int count) {
        return items.size() <= count ? items : items.subList(0, count);
    }

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }
}
