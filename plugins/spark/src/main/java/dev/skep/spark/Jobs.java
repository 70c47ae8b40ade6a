package dev.skep.spark;

import dev.skep.spark.task.TaskFailure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import scala.jdk.javaapi.CollectionConverters;

/// Follows the tasks of Spark's jobs, to end a job at its first hopeless failure and to know when all have stopped.
final class Jobs extends SparkListener {
    /// The property of a job that names its [Watch].
    static final String PROPERTY = "skep.job";

    private final Map<String, Watch> byName = new ConcurrentHashMap<>();
    private final AtomicLong names = new AtomicLong();

    /// What is known of one job. Spark's events come a little after the facts.
    final class Watch implements AutoCloseable {
        final String name = Long.toString(names.incrementAndGet());

        /// Completes with the first failure that no further attempt would avoid.
        final CompletableFuture<TaskFailure> hopeless = new CompletableFuture<>();

        private final Set<Object> stages = ConcurrentHashMap.newKeySet();
        private final Set<Long> tasks = ConcurrentHashMap.newKeySet();
        private volatile int job = -1;
        private volatile boolean ended;

        boolean isQuiet() {
            return ended && tasks.isEmpty();
        }

        @Override
        public void close() {
            byName.remove(name);
        }
    }

    Watch watch() {
        Watch watch = new Watch();
        byName.put(watch.name, watch);
        return watch;
    }

    @Override
    public void onJobStart(SparkListenerJobStart event) {
        if (byName.get(event.properties().getProperty(PROPERTY, "")) instanceof Watch watch) {
            watch.job = event.jobId();
            watch.stages.addAll(CollectionConverters.asJava(event.stageIds()));
        }
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd event) {
        byName.values().stream().filter(watch -> watch.job == event.jobId()).forEach(watch -> watch.ended = true);
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart event) {
        ofStage(event.stageId())
                .forEach(watch -> watch.tasks.add(event.taskInfo().taskId()));
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd event) {
        for (Watch watch : ofStage(event.stageId())) {
            watch.tasks.remove(event.taskInfo().taskId());
            if (event.reason() instanceof ExceptionFailure reason
                    && reason.exception().isDefined()
                    && reason.exception().get() instanceof TaskFailure failure
                    && !failure.worthRetrying()) {
                watch.hopeless.complete(failure);
            }
        }
    }

    private List<Watch> ofStage(int stage) {
        return byName.values().stream()
                .filter(watch -> watch.stages.contains(stage))
                .toList();
    }
}
