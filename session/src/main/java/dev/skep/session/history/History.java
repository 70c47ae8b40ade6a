package dev.skep.session.history;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.session.Outcome;
import dev.skep.session.access.Permissions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The statements that run and have run in any process of a home. Thread-safe.
///
/// Where a method takes `user`, it gives only that user's statements, or everyone's for null.
public final class History implements AutoCloseable {
    private static final String ABOUT = "about";

    private final StatementIds ids = new StatementIds();
    private final HistoryLog log;
    private final Processes processes;
    private final Watcher watcher;
    private final Totals totals = new Totals();
    private final AtomicBoolean failing = new AtomicBoolean();

    /// Touches no file yet.
    public History(Path home, Settings settings) {
        Path folder = home.resolve("statements");
        log = new HistoryLog(folder, settings);
        processes = new Processes(folder.resolve("processes"), ids.process());
        watcher = new Watcher(processes);
    }

    /// Whose statements this user may see and kill, as the methods here take it.
    public static @Nullable String visibleTo(Permissions who) {
        return who.isAdmin() ? null : who.user();
    }

    public Totals totals() {
        return totals;
    }

    public String newId() {
        return ids.next();
    }

    /// Runs a statement, and records its start and its end. A history that cannot be written does not fail it.
    public Outcome record(Recording statement, Supplier<Outcome> work) {
        watcher.watch(statement);
        try {
            append(statement, statement.started());
            Outcome outcome = work.get();
            append(statement, totals.counting(statement.succeeded(outcome.rows())));
            return outcome;
        } catch (RuntimeException e) {
            append(
                    statement,
                    totals.counting(statement.failed(
                            e instanceof SkepException known
                                    ? known
                                    : new SkepException(
                                            ErrorCode.INTERNAL, e.getClass().getName()))));
            throw e;
        } finally {
            watcher.forget(statement);
        }
    }

    private void append(Recording statement, StatementRecord record) {
        try {
            processes.join();
            log.append(record);
            failing.set(false);
        } catch (IOException e) {
            if (!failing.getAndSet(true)) {
                statement.context().tell("The history of statements cannot be written: " + e.getMessage());
            }
        }
    }

    /// The oldest first. One of another process may take half a second to come, and a tenth to go.
    public List<StatementRecord> running(@Nullable String user) {
        Map<String, StatementRecord> byId = new HashMap<>();
        watcher.all().forEach(own -> byId.put(own.id(), own.soFar(false)));
        for (String line : published(Watcher.RUNNING)) {
            RecordReader.read(line)
                    .filter(record -> byId.containsKey(record.id())
                            || !StatementIds.processOf(record.id()).equals(ids.process()))
                    .ifPresent(record -> byId.put(record.id(), record));
        }
        return byId.values().stream()
                .filter(record -> user == null || record.user().equals(user))
                .sorted(Comparator.comparing(StatementRecord::started))
                .toList();
    }

    /// Up to `limit` statements, from the one that ended last; one that has not ended counts by its start.
    public List<StatementRecord> recent(@Nullable String user, int limit) {
        List<StatementRecord> records = new ArrayList<>();
        scan(user, line -> {
            RecordReader.read(line.text()).ifPresent(records::add);
            return records.size() < limit;
        });
        return records;
    }

    public Optional<StatementRecord> find(@Nullable String user, String id) {

        List<StatementRecord> logged = new ArrayList<>();
        scan(user, line -> {
            if (line.id().equals(id)) {
                RecordReader.read(line.text()).ifPresent(logged::add);
            }
            return logged.isEmpty();
        });
        // With the history turned off, only what runs is known.
        return (logged.isEmpty() ? running(user) : logged)
                .stream().filter(record -> record.id().equals(id)).findFirst();
    }

    /// Asks a running statement's process to cancel it, and does not wait.
    public void kill(@Nullable String user, String id) {
        Recording own = watcher.find(id);
        StatementRecord found = (own == null ? find(user, id) : Optional.of(own.started()))
                .filter(record -> user == null || record.user().equals(user))
                .orElseThrow(() -> new SkepException(
                        ErrorCode.INVALID_STATEMENT,
                        "There is no statement with the id '" + id + "'" + (user == null ? "" : " among yours"),
                        "SELECT id, statement FROM sys.running_queries lists those that are running."));
        if (found.state() != StatementRecord.State.RUNNING) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "The statement " + id + " is not running: its state is " + found.state());
        }
        if (own != null) {
            own.context().cancel();
        } else {
            unchecked(() -> Files.write(Watcher.killRequest(processes, found.id()), new byte[0]));
        }
    }

    /// Says what this process is, such as a server and its addresses, for [#announcements].
    public void announce(String text) {
        unchecked(() -> {
            processes.join();
            processes.publish(ABOUT, text);
            return true;
        });
    }

    /// The lines that the living processes have announced.
    public List<String> announcements() {
        return published(ABOUT);
    }

    /// The name for a new file, which the caller deletes. If this process is killed, a later one does.
    public Path scratchFile() {
        return unchecked(() -> {
            processes.join();
            return processes.own(ids.next() + ".json");
        });
    }

    /// Writes records as lines of JSON.
    void write(@Nullable String user, boolean onlyRunning, OutputStream out) throws IOException {
        if (onlyRunning) {
            for (StatementRecord record : running(user)) {
                lineOf(record).writeTo(out);
            }
        } else {
            scan(
                    user,
                    line -> unchecked(() -> {
                        line.writeTo(out);
                        return true;
                    }));
        }
    }

    /// Shows `visitor` the latest line of each statement, from the newest, for as long as it returns true.
    private void scan(@Nullable String user, Predicate<HistoryLog.Line> visitor) {
        byte[] member = user == null ? null : RecordJson.userMember(user).getBytes(StandardCharsets.UTF_8);
        // A process may start or stop just as the files are measured.
        Set<String> alive = new HashSet<>(unchecked(processes::alive));
        List<HistoryLog.Part> parts = log.parts();
        alive.addAll(unchecked(processes::alive));
        Map<String, StatementRecord> running = new HashMap<>();
        running(user).forEach(record -> running.put(record.id(), record));
        Set<String> ended = new HashSet<>();
        for (HistoryLog.Part part : parts) {
            for (HistoryLog.Line line : unchecked(() -> HistoryLog.lines(part))) {
                if (member != null && !line.isOf(member)) {
                    continue;
                }
                Optional<HistoryLog.Line> latest = Optional.empty();
                if (!line.isStart()) {
                    ended.add(line.id());
                    latest = Optional.of(line);
                } else if (!ended.remove(line.id())) {
                    latest = RecordReader.read(line.text())
                            .map(start -> alive.contains(StatementIds.processOf(start.id()))
                                    ? running.getOrDefault(start.id(), start)
                                    : start.lost())
                            .map(History::lineOf);
                }
                if (latest.isPresent() && !visitor.test(latest.get())) {
                    return;
                }
            }
        }
    }

    private static HistoryLog.Line lineOf(StatementRecord record) {
        byte[] bytes = RecordJson.write(record).getBytes(StandardCharsets.UTF_8);
        return new HistoryLog.Line(bytes, 0, bytes.length);
    }

    private List<String> published(String name) {
        List<String> lines = new ArrayList<>();
        unchecked(processes::alive).forEach(process -> lines.addAll(unchecked(() -> processes.lines(process, name))));
        return lines;
    }

    private interface FileWork<T> {
        T run() throws IOException;
    }

    private static <T> T unchecked(FileWork<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, "Cannot use the history of statements: " + e).causedBy(e);
        }
    }

    @Override
    public void close() {
        watcher.stop();
        try (processes) {
            log.close();
        } catch (IOException _) {
            // Every record has been handed to the system already, and the lock dies with the process.
        }
    }
}
