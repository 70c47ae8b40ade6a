package dev.skep.web.editor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.core.Lists;
import dev.skep.functions.FunctionCatalog;
import dev.skep.metastore.access.Documents;
import dev.skep.sql.parser.Keywords;
import dev.skep.web.http.Json;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// What the editor completes, and what it keeps for its user.
public final class EditorApi {
    private static final String TABS = "tabs";
    private static final String SAVED = "saved";
    private static final int LONGEST_TABS = 4 << 20;
    private static final int LONGEST_SAVED = 256 << 10;
    private static final int MOST_SAVED = 1000;

    record Language(Set<String> keywords, List<Help> functions) {}

    record Help(String name, String help) {}

    /// A request may leave out all but the name and the text.
    record Saved(
            @Nullable String id,
            @Nullable String name,
            @Nullable String sql,
            @Nullable String database,
            @Nullable Map<String, String> variables,
            @Nullable String changed) {}

    private final Documents documents;
    private final RunHistory history;

    public EditorApi(Documents documents, RunHistory history) {
        this.documents = documents;
        this.history = history;
    }

    public void addTo(Routes routes) {
        routes.get("/api/language", EditorApi::language);
        routes.get(
                "/api/tabs",
                request -> Json.read(documents.get(request.user(), TABS, TABS).orElse("{}"), ObjectNode.class));
        routes.put("/api/tabs", this::putTabs);
        routes.get("/api/saved", this::saved);
        routes.put("/api/saved/{id}", this::save);
        routes.delete("/api/saved/{id}", request -> {
            if (!documents.remove(request.user(), SAVED, request.part("id"))) {
                throw Problems.notFound("such saved query", null);
            }
            return Request.DONE;
        });
        routes.get("/api/history", request -> {
            String search = request.search();
            return Map.of(
                    "runs",
                    request.page(
                            Lists.filter(
                                    history.of(request.user()),
                                    run -> run.sql().toLowerCase(Locale.ROOT).contains(search)),
                            100));
        });
    }

    private static Language language(Request request) {
        List<Help> functions = Lists.map(
                Lists.filter(request.session().functionNames(), name -> Character.isLetter(name.charAt(0))),
                name -> new Help(
                        name,
                        FunctionCatalog.builtins()
                                .documentation(name)
                                .map(documentation -> String.join("\n", documentation.describe(true)))
                                .orElse("DESCRIBE FUNCTION " + name + " tells of this function.")));
        return new Language(new TreeSet<>(Keywords.all()), functions);
    }

    private Object putTabs(Request request) {
        ObjectNode tabs = Json.read(Request.bodyText(request.context(), LONGEST_TABS), ObjectNode.class);
        documents.put(request.user(), TABS, TABS, Json.text(tabs));
        return tabs;
    }

    private Object saved(Request request) {
        List<Saved> queries = Lists.map(documents.all(request.user(), SAVED), text -> Json.read(text, Saved.class));
        return Map.of(
                "queries",
                queries.stream()
                        .sorted(Comparator.comparing(
                                query -> String.valueOf(query.name), String.CASE_INSENSITIVE_ORDER))
                        .toList());
    }

    private Saved save(Request request) {
        String id = request.part("id");
        if (!id.matches("[\\w-]{1,64}")) {
            throw Problems.invalid("An id has 1 to 64 of A-Z a-z 0-9 _ -", null);
        }
        Saved given = Json.read(Request.bodyText(request.context(), LONGEST_SAVED), Saved.class);
        if (Problems.required(given.name, "name").isBlank()) {
            throw Problems.invalid("A saved query needs a name", null);
        }
        List<String> ids = documents.keys(request.user(), SAVED);
        if (ids.size() >= MOST_SAVED && !ids.contains(id)) {
            throw Problems.tooLarge("You have " + MOST_SAVED + " saved queries", "Delete one first.");
        }
        Saved saved = new Saved(
                id,
                given.name,
                Problems.required(given.sql, "sql"),
                given.database,
                Objects.requireNonNullElse(given.variables, Map.of()),
                Instant.now().toString());
        documents.put(request.user(), SAVED, id, Json.text(saved));
        return saved;
    }
}
