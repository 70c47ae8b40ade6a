package dev.skep.hadoop;

import dev.skep.core.Lists;
import dev.skep.core.settings.Settings;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.fs.RemoteStores;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// Keeps a client for each store and each set of Hadoop settings that it is reached with.
final class HadoopStores implements RemoteStores {
    private static final int REQUEST_THREADS = 32;
    private static final List<String> HADOOP_PREFIXES = List.of("fs.", "dfs.", "hadoop.", "ipc.");

    private final List<Path> siteFiles;
    private final Map<Key, HadoopFileSystem> opened = new ConcurrentHashMap<>();
    private final ExecutorService requests = Executors.newFixedThreadPool(
            REQUEST_THREADS, Thread.ofPlatform().name("skep-fetch").daemon().factory());

    private record Key(Location root, Map<String, String> settings) {}

    HadoopStores(List<Path> siteFiles) {
        this.siteFiles = siteFiles;
    }

    @Override
    public FileSystem fileSystem(Location location, Settings settings) {
        Map<String, String> forHadoop = new HashMap<>(settings.values());
        forHadoop.keySet().removeIf(key -> !Lists.any(HADOOP_PREFIXES, key::startsWith));
        // Every path that Hadoop gets is whole, and it does not know `skep:`.
        forHadoop.remove(Locations.DEFAULT_FILE_SYSTEM.key());
        return opened.computeIfAbsent(
                new Key(location.resolve("/"), forHadoop),
                key -> new HadoopFileSystem(Client.connect(key.root, siteFiles, key.settings), requests));
    }

    @Override
    public void close() {
        requests.shutdownNow();
        FileErrors.tryEach(List.copyOf(opened.values()), HadoopFileSystem::close);
    }
}
