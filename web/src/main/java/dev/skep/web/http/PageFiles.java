package dev.skep.web.http;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The page's own files. They are read at each request, since a checkout builds them again in place.
public final class PageFiles {
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "txt", "text/plain; charset=utf-8",
            "svg", "image/svg+xml",
            "png", "image/png",
            "woff2", "font/woff2");

    private final @Nullable Path folder;

    /// @param folder null if the page was not built
    public PageFiles(@Nullable Path folder) {
        this.folder = folder;
    }

    public Object serve(Context context) {
        String path = context.path().equals("/") ? "/index.html" : context.path();
        String type = TYPES.get(path.substring(path.lastIndexOf('.') + 1));
        boolean plain = path.matches("(/assets)?/\\w[\\w.-]*");
        Path file = folder == null || !plain ? null : folder.resolve(path.substring(1));
        if (file == null || type == null || !Files.isRegularFile(file)) {
            if (!path.equals("/index.html")) {
                throw Problems.notFound("such page or call", "docs/web-api.md lists the calls.");
            }
            context.status(503)
                    .result(
                            "The web page has not been built. Install Node.js 20 or later and npm, then start the server again.\n");
            return Request.SENT;
        }
        try {
            // The names of assets change with their contents.
            context.header("Cache-Control", path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache");
            context.contentType(type).result(Files.readAllBytes(file));
            return Request.SENT;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
