package dev.skep.tables.commit;

import dev.skep.metastore.Catalog;
import dev.skep.metastore.FolderSearch;
import dev.skep.tables.fs.FileSystem;
import java.lang.ref.SoftReference;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// Lets the statements of a session share the [FolderClaims] of a large warehouse. Thread-safe.
///
/// What the metastore has gained meanwhile is added each time. A link that is put in the place of a folder leaves no
/// trace there, so the claims are read anew after a few seconds.
final class RecentClaims {
    /// Fewer tables and partitions are read in about a millisecond.
    private static final int FEWEST_FOLDERS = 500;

    private static final long KEPT_NANOS = Duration.ofSeconds(5).toNanos();

    private final FileSystem files;
    private final Catalog catalog;
    private SoftReference<@Nullable FolderClaims> kept = new SoftReference<>(null);
    private long mark;
    private long readAt;

    RecentClaims(FileSystem files, Catalog catalog) {
        this.files = files;
        this.catalog = catalog;
    }

    /// The present claims, and no others.
    synchronized FolderClaims read() {
        kept.clear();
        FolderSearch search = catalog.folderSearch()
                .filter(all -> all.count() >= FEWEST_FOLDERS)
                .orElse(null);
        if (search == null) {
            return new FolderClaims(files, catalog);
        }
        mark = search.mark();
        FolderClaims claims = new FolderClaims(files, catalog);
        kept = new SoftReference<>(claims);
        readAt = System.nanoTime();
        return claims;
    }

    /// The present claims, beside some that have been given up; null unless there are recent ones to start from.
    synchronized @Nullable FolderClaims reuse() {
        FolderClaims claims = kept.get();
        if (claims == null || System.nanoTime() - readAt > KEPT_NANOS) {
            return null;
        }
        FolderSearch search = catalog.folderSearch().orElseThrow();
        long now = search.mark();
        if (now != mark) {
            search.since(mark).forEach(claims::add);
            mark = now;
        }
        return claims;
    }
}
