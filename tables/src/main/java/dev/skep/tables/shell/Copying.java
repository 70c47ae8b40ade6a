package dev.skep.tables.shell;

import dev.skep.tables.fs.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/// `-put`, `-get`, `-getmerge`, `-cp` and `-mv`.
record Copying(Invocation call) {

    /// @param move whether the sources are deleted once they are copied
    void put(boolean move) {
        if (sourcePaths().equals(List.of("-"))) {
            Place to = destination(false);
            checkParent(to);
            to.checkFree(call);
            call.files.replace(to.location(), call.streams.in()::transferTo);
            return;
        }
        Copies copies = copy(true, false);
        if (move) {
            copies.deleteSources();
        }
    }

    void get() {
        copy(false, true);
    }

    void copy() {
        copy(false, false);
    }

    void move() {
        transfer(false, false, (source, to) -> {
            if (!source.location().sharesStoreWith(to.location())) {
                throw Invocation.problem(source.shown(), "Does not match target filesystem");
            }
            to.checkFree(call);
            call.files.rename(source.location(), to.location());
        });
    }

    void merge() {
        Place to = destination(true);
        List<Item> parts = new ArrayList<>();
        call.forEach(sourcePaths(), item -> parts.addAll(item.isFolder() ? call.children(item) : List.of(item)));
        parts.removeIf(part -> part.isFolder()
                || isChecksum(part)
                || (call.has("skip-empty-file") && part.status().length() == 0));
        if (call.exitCode() != 0) {
            return;
        }
        if (to.isFolder(call)) {
            throw Invocation.problem(to.shown(), "Is a directory");
        }
        call.files.makeFolders(to.location().parent());
        call.files.replace(to.location(), out -> {
            for (Item part : parts) {
                call.files.copy(part.status(), out);
                out.write(call.has("nl") ? new byte[] {'\n'} : new byte[0]);
            }
        });
    }

    private static boolean isChecksum(Item item) {
        return item.status().name().startsWith(".") && item.status().name().endsWith(".crc");
    }

    private List<String> sourcePaths() {
        return call.operands().subList(0, Math.max(1, call.operands().size() - 1));
    }

    private Place destination(boolean local) {
        String path = call.operands().size() == 1 ? "." : call.operands().getLast();
        return new Place(path, call.resolve(path, local));
    }

    /// Into the destination if it is a folder; otherwise the one source takes its name.
    private void transfer(boolean fromLocal, boolean toLocal, BiConsumer<Item, Place> action) {
        Place destination = destination(toLocal);
        List<Item> sources = new ArrayList<>();
        sourcePaths().forEach(path -> call.attempt(() -> sources.addAll(call.existing(path, fromLocal))));
        boolean intoFolder = destination.isFolder(call);
        if (!intoFolder
                && (sources.size() > 1
                        || sourcePaths().size() > 1
                        || destination.shown().endsWith("/"))) {
            throw Invocation.problem(
                    destination.shown(),
                    call.files.exists(destination.location()) ? "Is not a directory" : "No such file or directory");
        }
        checkParent(destination);
        for (Item source : sources) {
            Place to = intoFolder ? destination.child(source.status().name()) : destination;
            call.attempt(() -> {
                checkApart(source, to);
                action.accept(source, to);
            });
        }
    }

    private Copies copy(boolean fromLocal, boolean toLocal) {
        Copies copies = new Copies(call);
        transfer(fromLocal, toLocal, copies::add);
        copies.finish();
        return copies;
    }

    private void checkParent(Place place) {
        if (!call.files.exists(place.location().parent())) {
            throw Invocation.problem(place.shown(), "No such file or directory: `" + place.location() + "'");
        }
    }

    private void checkApart(Item source, Place to) {
        if (!call.files.exists(to.location()) && !source.isFolder()) {
            return;
        }
        Location from = call.files.canonical(source.location());
        Location into = call.files.canonical(to.location());
        if (from.contains(into)) {
            String reason = from.equals(into) ? "are identical" : "is a subdirectory of itself";
            throw Invocation.problem(source.shown() + "' to `" + to.shown(), reason);
        }
    }
}
