package dev.skep.tables.shell;

import dev.skep.core.error.SkepException;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Requests;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Copies trees of files. Each file waits for the disk or for a server, so the folders are made first, and then many
/// files are copied at a time.
final class Copies {
    /// @param source what the command line named, in which `item` lies
    private record Copy(Item source, Item item, Place to) {}

    private final Invocation call;
    private final List<Item> sources = new ArrayList<>();
    private final Set<Item> incomplete = new HashSet<>();
    private final Map<Location, Copy> waitingFiles = new LinkedHashMap<>();
    private final List<Copy> folders = new ArrayList<>();
    private final Set<Location> changedFolders = new HashSet<>();

    Copies(Invocation call) {
        this.call = call;
    }

    void add(Item source, Place to) {
        sources.add(source);
        add(new Copy(source, source, to));
    }

    void finish() {
        copyWaitingFiles();
        folders.forEach(folder -> report(folder, failureOf(() -> keepAttributes(folder))));
    }

    /// Deletes the sources of which all was copied, once the copies would outlast a crash.
    void deleteSources() {
        call.files.sync(changedFolders);
        for (Item source : sources) {
            if (!incomplete.contains(source)) {
                call.attempt(() -> call.files.delete(source.location()));
            }
        }
    }

    private void add(Copy copy) {
        // Of two sources with one name, the later must find the earlier there.
        if (waitingFiles.containsKey(copy.to.location())) {
            copyWaitingFiles();
        }
        changedFolders.add(copy.to.location().parent());
        if (copy.item.isFolder()) {
            report(copy, failureOf(() -> addFolder(copy)));
        } else {
            waitingFiles.put(copy.to.location(), copy);
        }
    }

    private void addFolder(Copy folder) {
        if (!folder.to.isFolder(call) && call.files.exists(folder.to.location())) {
            throw Invocation.problem(folder.to.shown(), "Is not a directory");
        }
        call.files.makeFolders(folder.to.location());
        for (Item child : call.children(folder.item)) {
            add(new Copy(folder.source, child, folder.to.child(child.status().name())));
        }
        folders.add(folder);
    }

    private void copyWaitingFiles() {
        List<Copy> files = List.copyOf(waitingFiles.values());
        waitingFiles.clear();
        List<Optional<SkepException>> failures = Requests.map(files, file -> failureOf(() -> copyFile(file)));
        for (int i = 0; i < files.size(); i++) {
            report(files.get(i), failures.get(i));
        }
    }

    private void copyFile(Copy file) {
        file.to.checkFree(call);
        call.files.replace(file.to.location(), out -> call.files.copy(file.item.status(), out));
        keepAttributes(file);
    }

    private void keepAttributes(Copy copy) {
        if (call.has("p")) {
            call.files.setMode(
                    copy.to.location(), call.files.access(copy.item.location()).mode());
            call.files.setModified(copy.to.location(), copy.item.status().modified());
        }
    }

    private void report(Copy copy, Optional<SkepException> failure) {
        if (failure.isPresent()) {
            incomplete.add(copy.source);
            call.report(failure.get());
        }
    }

    private static Optional<SkepException> failureOf(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (SkepException e) {
            return Optional.of(e);
        }
    }
}
