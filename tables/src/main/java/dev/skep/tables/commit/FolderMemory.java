package dev.skep.tables.commit;

import dev.skep.metastore.Catalog;
import dev.skep.tables.fs.FileSystem;

/// What one commit leaves for the next, so that a run of small statements does not read all that is there each time.
public final class FolderMemory {
    private final RecentClaims claims;
    private final CrowdedFolders crowded;

    public FolderMemory(FileSystem files, Catalog catalog) {
        this(new RecentClaims(files, catalog), new CrowdedFolders());
    }

    private FolderMemory(RecentClaims claims, CrowdedFolders crowded) {
        this.claims = claims;
        this.crowded = crowded;
    }

    /// Sessions share no claims, since they may not follow the same links.
    public FolderMemory forSession(FileSystem files, Catalog catalog) {
        return new FolderMemory(new RecentClaims(files, catalog), crowded);
    }

    RecentClaims claims() {
        return claims;
    }

    CrowdedFolders crowded() {
        return crowded;
    }
}
