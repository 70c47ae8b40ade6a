package dev.skep.web.results;

import dev.skep.session.Spool;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/// A format in which a whole result is sent.
public enum Download {
    CSV("text/csv; charset=utf-8"),
    JSON("application/json"),
    PARQUET("application/vnd.apache.parquet"),
    XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");

    private final String contentType;

    Download(String contentType) {
        this.contentType = contentType;
    }

    public static Download askedBy(Request request) {
        String name = Objects.requireNonNullElse(request.optional("format"), "json");
        return Arrays.stream(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Problems.invalid("There is no format " + name, "It is csv, json, parquet or xlsx."));
    }

    /// Whether a result may be refused for what it holds, and so must be read before anything is sent.
    public boolean hasLimits() {
        return this == XLSX;
    }

    /// Sends rows as a statement produces them. For a format that [#hasLimits] they wait in the spool first.
    public Object send(Request request, Batches rows, Spool spool) throws IOException {
        if (!hasLimits()) {
            return write(request, rows);
        }
        try (KeptResult kept =
                KeptResult.of(rows, spool.open(request.user()), XlsxDownload.MOST_ROWS + 1, Long.MAX_VALUE)) {
            if (kept.isTruncated() && kept.total() <= XlsxDownload.MOST_ROWS) {
                throw Problems.tooLarge("The spool has no room for this result", "CSV, JSON and Parquet need none.");
            }
            return send(request, kept);
        }
    }

    public Object send(Request request, KeptResult rows) throws IOException {
        if (hasLimits()) {
            XlsxDownload.check(rows);
        }
        return write(request, rows.batches());
    }

    private Object write(Request request, Batches rows) throws IOException {
        if (request.flag("check")) {
            return Request.DONE;
        }
        String extension = "." + name().toLowerCase(Locale.ROOT);
        String name = Objects.requireNonNullElse(request.optional("name"), "result");
        name = name.substring(0, name.offsetByCodePoints(0, Math.min(100, name.codePointCount(0, name.length()))));
        OutputStream out = request.download(name.endsWith(extension) ? name : name + extension, contentType);
        switch (this) {
            case CSV -> CsvDownload.write(rows, !request.flag("exact"), out);
            case JSON -> JsonDownload.write(rows, out);
            case PARQUET -> ParquetDownload.write(rows, out);
            case XLSX -> XlsxDownload.write(rows, out);
        }
        out.flush();
        return Request.SENT;
    }
}
