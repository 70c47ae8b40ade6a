package dev.skep.hadoop;

import dev.skep.tables.fs.RemoteStores;
import java.nio.file.Path;
import java.util.List;

/// The way in.
public final class HadoopPlugin implements RemoteStores.Provider {
    @Override
    public RemoteStores open(List<Path> siteFiles) {
        return new HadoopStores(siteFiles);
    }
}
