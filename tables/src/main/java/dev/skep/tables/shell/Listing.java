package dev.skep.tables.shell;

import dev.skep.tables.fs.Access;
import dev.skep.tables.fs.Requests;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/// `-ls`.
final class Listing {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private final Invocation call;

    // As in Hadoop, columns only ever widen from one folder to the next.
    private int ownerWidth;
    private int groupWidth;
    private int sizeWidth = 10;

    Listing(Invocation call) {
        this.call = call;
    }

    void run() {
        call.forEach(call.operandsOrHere(), item -> {
            List<Item> items = item.isFolder() && !call.has("d") ? call.children(item) : List.of(item);
            if (item.isFolder() && !items.isEmpty() && !call.has("d") && !call.has("R") && !call.has("C")) {
                call.streams.println("Found " + items.size() + " items");
            }
            print(items);
        });
    }

    private void print(List<Item> items) {
        List<Item> ordered = new ArrayList<>(items);
        if (call.has("t") || call.has("S")) {
            ordered.sort(Comparator.comparingLong(
                    item -> call.has("t") ? -item.status().modified() : -length(item)));
        }
        if (call.has("r")) {
            Collections.reverse(ordered);
        }
        List<Access> accesses = Requests.mapAt(ordered, Item::location, item -> call.files.access(item.location()));
        for (int i = 0; i < ordered.size(); i++) {
            ownerWidth = Math.max(ownerWidth, accesses.get(i).owner().length());
            groupWidth = Math.max(groupWidth, accesses.get(i).group().length());
            sizeWidth =
                    Math.max(sizeWidth, Long.toString(length(ordered.get(i))).length());
        }
        for (int i = 0; i < ordered.size(); i++) {
            Item item = ordered.get(i);
            call.streams.println(call.has("C") ? item.shown() : line(item, accesses.get(i)));
            if (item.isFolder() && call.has("R") && !call.has("d")) {
                call.attempt(() -> print(call.children(item)));
            }
        }
    }

    private String line(Item item, Access access) {
        return String.format(
                Locale.ROOT,
                "%s%s   %s %-" + ownerWidth + "s %-" + groupWidth + "s %" + sizeWidth + "s %s %s",
                item.isFolder() ? "d" : "-",
                Modes.format(access.mode()),
                item.isFolder() ? "-" : access.replicas(),
                access.owner(),
                access.group(),
                call.size(length(item)),
                TIME.format(Instant.ofEpochMilli(item.status().modified()).atZone(ZoneId.systemDefault())),
                item.shown());
    }

    private static long length(Item item) {
        return item.isFolder() ? 0 : item.status().length();
    }
}
