package dev.skep.web.editor;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Secrets;
import dev.skep.metastore.access.Documents;
import dev.skep.web.http.Json;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The scripts that each user has run in the editor, as they typed them. Thread-safe.
public final class RunHistory implements AutoCloseable {
    private static final String KIND = "history";
    private static final int MOST_RUNS = 500;
    private static final int LONGEST_SQL = 100_000;

    record Entry(
            String sql,
            String database,
            String started,
            Run.State state,
            double millis,
            @Nullable Long rows) {}

    private final Documents documents;
    private final Consumer<String> notices;

    /// A write waits for the disk, which no query should.
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("skep-web-history").daemon().factory());

    public RunHistory(Documents documents, Consumer<String> notices) {
        this.documents = documents;
        this.notices = notices;
    }

    void add(String user, String sql, Instant started, Run.Ending ending) {
        if (sql.isBlank() || sql.length() > LONGEST_SQL) {
            return;
        }
        writer.execute(() -> {
            Entry entry = new Entry(
                    Secrets.mask(sql, Map.of()),
                    ending.database(),
                    started.toString(),
                    ending.state(),
                    ending.millis(),
                    ending.rows());
            HexFormat hex = HexFormat.of();
            try {
                documents.put(
                        user,
                        KIND,
                        hex.toHexDigits(started.getEpochSecond()) + hex.toHexDigits(started.getNano()),
                        Json.text(entry));
                List<String> keys = documents.keys(user, KIND);
                keys.subList(0, Math.max(0, keys.size() - MOST_RUNS)).forEach(key -> documents.remove(user, KIND, key));
            } catch (SkepException e) {
                notices.accept("A run of " + user + " was not added to their history: " + e.getMessage());
            }
        });
    }

    /// The latest first.
    List<Entry> of(String user) {
        CompletableFuture.runAsync(() -> {}, writer).join();
        return Lists.map(documents.all(user, KIND).reversed(), text -> Json.read(text, Entry.class));
    }

    @Override
    public void close() {
        writer.close();
    }
}
