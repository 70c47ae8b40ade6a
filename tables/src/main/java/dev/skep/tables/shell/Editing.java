package dev.skep.tables.shell;

import dev.skep.core.Lists;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import java.util.List;
import java.util.function.BiConsumer;

/// `-mkdir`, `-rm`, `-rmdir`, `-touchz` and `-chmod`.
record Editing(Invocation call) {
    void makeFolders() {
        forEachPath((path, folder) -> {
            FileStatus found = call.files.status(folder);
            if (found != null && !(found.folder() && call.has("p"))) {
                throw Invocation.problem(path, found.folder() ? "File exists" : "Is not a directory");
            }
            if (!call.has("p")) {
                checkParent(folder);
            }
            call.files.makeFolders(folder);
        });
    }

    void touch() {
        forEachPath((path, file) -> {
            if (call.files.status(file) instanceof FileStatus found && (found.folder() || found.length() > 0)) {
                throw Invocation.problem(path, found.folder() ? "Is a directory" : "Not a zero-length file");
            }
            checkParent(file);
            call.files.replace(file, _ -> {});
        });
    }

    void remove() {
        List<String> paths = Lists.filter(
                call.operands(),
                path -> !call.has("f") || !call.matches(path, false).isEmpty());
        Location ownRoot = call.files.canonical(new Location(Location.OWN, "", "/"));
        call.forEach(paths, item -> {
            if (item.isFolder() && !call.has("r") && !call.has("R")) {
                throw Invocation.problem(item.shown(), "Is a directory");
            }

            if (call.files.canonical(item.location()).contains(ownRoot)) {
                throw Invocation.problem(item.shown(), "Refusing to delete all of Skep's file system");
            }
            if (item.location().isRoot()) {
                throw Invocation.problem(item.shown(), "Refusing to delete all of a file system");
            }
            if (!call.has("skipTrash") && call.files.moveToOwnTrash(item.location())) {
                call.streams.println("Moved: '" + item.shown() + "' to trash");
                return;
            }
            call.files.delete(item.location());
            call.streams.println("Deleted " + item.shown());
        });
    }

    void removeFolders() {
        call.forEach(call.operands(), item -> {
            if (!item.isFolder()) {
                throw Invocation.problem(item.shown(), "Is not a directory");
            }
            call.files.deleteIfEmpty(item.location());
            if (call.files.exists(item.location()) && !call.has("-ignore-fail-on-non-empty")) {
                throw Invocation.problem(item.shown(), "Directory is not empty");
            }
        });
    }

    void changeMode() {
        String change = call.operands().getFirst();
        Modes.check(change);
        call.forEach(call.operands().subList(1, call.operands().size()), item -> changeMode(item, change));
    }

    private void changeMode(Item item, String change) {
        int mode = Modes.apply(change, call.files.access(item.location()).mode(), item.isFolder());
        call.files.setMode(item.location(), mode);
        if (item.isFolder() && call.has("R")) {
            for (Item child : Lists.filter(call.children(item), child -> !call.files.isLink(child.location()))) {
                call.attempt(() -> changeMode(child, change));
            }
        }
    }

    private void forEachPath(BiConsumer<String, Location> action) {
        call.operands().forEach(path -> call.attempt(() -> action.accept(path, call.resolve(path, false))));
    }

    private void checkParent(Location location) {
        if (!call.files.exists(location.parent())) {
            throw Invocation.problem(location.parent().toString(), "No such file or directory");
        }
    }
}
