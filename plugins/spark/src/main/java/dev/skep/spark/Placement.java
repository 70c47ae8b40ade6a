package dev.skep.spark;

import dev.skep.core.Lists;
import dev.skep.stages.cluster.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.storage.BlockManagerId;

/// Says where tasks should run: on a host that holds their files, and always in the same executor, for its cache.
final class Placement {
    private final List<BlockManagerId> executors;
    private final Map<String, List<BlockManagerId>> byHost;

    Placement(List<BlockManagerId> executors) {
        this.executors = executors;
        this.byHost = executors.stream().collect(Collectors.groupingBy(BlockManagerId::host));
    }

    /// In the form of Spark's preferred locations.
    List<String> of(Task task) {
        List<BlockManagerId> near = task.hosts().stream()
                .flatMap(host -> byHost.getOrDefault(host, List.of()).stream())
                .distinct()
                .sorted(Comparator.comparing(BlockManagerId::executorId))
                .toList();
        List<BlockManagerId> candidates = near.isEmpty() ? executors : near;
        if (task.affinity() == Task.NO_AFFINITY || candidates.isEmpty()) {
            return task.hosts();
        }
        BlockManagerId chosen = candidates.get(task.affinity() % candidates.size());
        return Lists.concat(List.of("executor_" + chosen.host() + "_" + chosen.executorId()), task.hosts());
    }
}
