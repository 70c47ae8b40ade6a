package dev.skep.web.imports;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.inference.ColumnNames;
import dev.skep.formats.text.Framing;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.run.Execution;
import dev.skep.session.run.SqlQuoting;
import dev.skep.session.settings.WebSettings;
import dev.skep.sql.parser.Keywords;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.TableFormats;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import dev.skep.web.imports.Choices.Choice;
import dev.skep.web.imports.Choices.Options;
import dev.skep.web.imports.Choices.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Uploading a file, looking at the table that it would be, and making that table.
public final class ImportApi {
    private static final int MOST_OF_A_USER = 4;
    private static final Duration IDLE = Duration.ofHours(1);
    private static final int LONGEST_TABLE_NAME = 64;
    private static final String STAGE = "skep_import";

    record Adjustment(@Nullable Options options, @Nullable List<Choice> columns) {}

    record Order(
            @Nullable String database,
            @Nullable String table,
            @Nullable Options options,
            @Nullable List<Choice> columns,
            @Nullable String storedAs) {}

    record View(
            String id,
            String table,
            Options options,
            List<Choice> columns,
            List<List<@Nullable String>> rows,
            long total,
            List<Problem> problems,
            List<String> notes) {}

    private final Path folder;
    private final long uploadLimit;
    private final List<Upload> uploads = new ArrayList<>();

    public ImportApi(Skep skep) {
        folder = skep.home().resolve("spill");
        uploadLimit = skep.settings().get(WebSettings.UPLOAD_SIZE);
    }

    public void addTo(Routes routes) {
        routes.post("/api/imports", this::upload);
        routes.post(
                "/api/imports/{id}/preview",
                request -> preview(request, find(request), request.body(Adjustment.class)));
        routes.post("/api/imports/{id}/table", this::makeTable);
        routes.delete("/api/imports/{id}", request -> {
            Upload upload = find(request);
            discardIf(upload::equals);
            return Request.DONE;
        });
    }

    /// Discards the uploads that have been left alone.
    public void sweep() {
        discardIf(upload -> upload.used().plus(IDLE).isBefore(Instant.now()));
    }

    public void stop() {
        discardIf(_ -> true);
    }

    private View upload(Request request) throws IOException {
        String name = Objects.requireNonNullElse(request.optional("name"), "upload");
        Upload upload = new Upload(
                request.caller(), name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1), folder);
        try {
            keep(upload);
            upload.receive(request, uploadLimit);
            if (upload.length() == 0) {
                throw Problems.invalid(upload.name() + " is empty", null);
            }
            return preview(request, upload, new Adjustment(null, null));
        } catch (RuntimeException e) {
            discardIf(upload::equals);
            throw e;
        }
    }

    /// A file that cannot be read is no error here, since other options may read it.
    private static View preview(Request request, Upload upload, Adjustment adjustment) {
        Options given = options(adjustment.options, adjustment.columns);
        return request.session().compute(execution -> {
            Options options = given;
            List<Choice> columns = List.of();
            try {
                Layout layout = upload.layout(given, execution.environment());
                options = layout.options();
                columns = choices(adjustment.columns, layout);
                Conversion.Outcome outcome = new Conversion(layout, columns, execution.environment())
                        .run(upload, execution.context(), _ -> {});
                return new View(
                        upload.id(),
                        tableName(upload),
                        options,
                        columns,
                        outcome.rows(),
                        outcome.total(),
                        outcome.problems(),
                        layout.notes());
            } catch (SkepException e) {
                if (e.code() != ErrorCode.BAD_FILE) {
                    throw e;
                }
                Problem problem = new Problem(
                        -1,
                        1,
                        0,
                        "",
                        inWordsOfTheImport(e).getMessage() + ". "
                                + inWordsOfTheImport(e).hint());
                return new View(
                        upload.id(),
                        tableName(upload),
                        options.orUsual(Layout.formatOf(upload, given)),
                        columns,
                        List.of(),
                        0,
                        List.of(problem),
                        List.of());
            }
        });
    }

    /// The readers' hints name the properties of tables.
    private static SkepException inWordsOfTheImport(SkepException failure) {
        String hint = String.valueOf(failure.hint()).contains(Framing.ENCODING)
                ? "Choose the file's encoding. A spreadsheet that was saved on Windows in western Europe or the Americas has windows-1252."
                : "Check the format, the separator, the quote and the lines to skip, or mend the file.";
        return new SkepException(failure.code(), failure.getMessage(), hint).causedBy(failure);
    }

    /// The rows go to a temporary table first. One statement then makes the real one, with all its rows or not at
    /// all, and under the checks of any other.
    private Object makeTable(Request request) {
        Upload upload = find(request);
        Order order = request.body(Order.class);
        String database =
                Objects.requireNonNullElse(order.database, Database.DEFAULT).toLowerCase(Locale.ROOT);
        String name = Problems.required(order.table, "table").strip().toLowerCase(Locale.ROOT);
        String format = Objects.requireNonNullElse(order.storedAs, "parquet").toUpperCase(Locale.ROOT);
        if (!format.equals("PARQUET") && !format.equals("ORC")) {
            throw Problems.invalid("storedAs is parquet or orc", null);
        }
        Session session = request.session();
        try {
            Conversion conversion = session.compute(execution -> {
                execution.permissions().requireOwner(execution.catalog().requireDatabase(database));
                if (execution.catalog().table(database, name).isPresent()) {
                    throw Catalog.tableExists(database, name);
                }
                Layout layout = upload.layout(options(order.options, order.columns), execution.environment());
                return new Conversion(layout, choices(order.columns, layout), execution.environment());
            });
            if (conversion.stored().isEmpty()) {
                throw Problems.invalid("Every column is skipped", null);
            }
            String stage = STAGE + "_" + upload.id().substring(0, 8);
            session.update("CREATE TEMPORARY TABLE " + stage + " ("
                    + String.join(
                            ", ",
                            Lists.map(
                                    conversion.stored(),
                                    column -> SqlQuoting.name(column.name()) + " " + SqlQuoting.type(column.type())))
                    + ") STORED AS " + format);
            long rows = session.compute(execution -> fill(execution, stage, conversion, upload));
            session.update("CREATE TABLE " + SqlQuoting.qualified(database, name) + " STORED AS " + format
                    + " AS SELECT * FROM " + stage);
            discardIf(upload::equals);
            return Map.of("database", database, "table", name, "rows", rows);
        } catch (SkepException e) {
            throw e.code() == ErrorCode.BAD_FILE ? inWordsOfTheImport(e) : e;
        }
    }

    private static long fill(Execution execution, String stage, Conversion conversion, Upload upload) {
        Table table = execution.catalog().requireTable(Database.DEFAULT, stage);
        Location file = Location.parse(table.location()).child("000000_0");
        try (OutputStream out = execution.files().create(file)) {
            BatchWriter writer = TableFormats.of(table, table.storage().format())
                    .create(out, Lists.map(table.columns(), TableColumn::field), execution.environment());
            Conversion.Outcome outcome = conversion.run(upload, execution.context(), writer::write);
            writer.finish();
            if (!outcome.problems().isEmpty()) {
                throw new SkepException(
                        ErrorCode.INVALID_VALUE,
                        conversion.inFull(outcome.problems().getFirst()),
                        "No table was made. Choose another type, or list the text among those that mean NULL.");
            }
            return outcome.total();
        } catch (IOException e) {
            throw FileErrors.of("write", file, e);
        }
    }

    private static Options options(@Nullable Options given, @Nullable List<Choice> columns) {
        return given == null ? Options.NONE : columns == null ? given.forNewColumns() : given;
    }

    private static List<Choice> choices(@Nullable List<Choice> given, Layout layout) {
        return given == null ? layout.columns() : Problems.items(given, "columns");
    }

    /// A name that needs no quotes in a query.
    private static String tableName(Upload upload) {
        String stem = Normalizer.normalize(
                upload.name().replaceFirst("(\\.[A-Za-z][A-Za-z0-9]*){1,2}$", ""), Normalizer.Form.NFD);
        String name = ColumnNames.simplify(stem.replaceAll("\\p{M}", "").replaceAll("\\W", " "));
        name = name.substring(0, Math.min(name.length(), LONGEST_TABLE_NAME));
        return name.isEmpty()
                ? "imported"
                : Character.isDigit(name.charAt(0)) || Keywords.isReserved(name) ? "t_" + name : name;
    }

    /// The user's oldest makes way.
    private synchronized void keep(Upload upload) {
        List<Upload> own = Lists.filter(uploads, other -> other.owner().equals(upload.owner()));
        if (own.size() >= MOST_OF_A_USER) {
            discardIf(own.getFirst()::equals);
        }
        uploads.add(upload);
    }

    private synchronized Upload find(Request request) {
        return uploads.stream()
                .filter(upload ->
                        upload.id().equals(request.part("id")) && upload.owner().equals(request.caller()))
                .findFirst()
                .orElseThrow(() -> Problems.notFound(
                        "such upload",
                        "It is kept for an hour, and until you have made " + MOST_OF_A_USER
                                + " more. Upload the file again."));
    }

    private synchronized void discardIf(Predicate<Upload> test) {
        List<Upload> discarded = Lists.filter(uploads, test);
        uploads.removeAll(discarded);
        discarded.forEach(Upload::close);
    }
}
