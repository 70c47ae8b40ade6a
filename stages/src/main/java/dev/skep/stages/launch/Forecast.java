package dev.skep.stages.launch;

import dev.skep.engine.StageWork;
import dev.skep.stages.cut.Estimates;
import dev.skep.stages.cut.Fragment;
import dev.skep.stages.cut.Launcher;
import dev.skep.stages.cut.Output;
import dev.skep.stages.cut.Sizing;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.stages.exchange.Written;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// Runs nothing, and answers with the optimizer's estimates in place of measured sizes.
public final class Forecast implements Launcher {
    private static final double MOST_BYTES = 1e17;
    /// About how much smaller rows are as blocks.
    private static final int COMPRESSION = 3;

    private final Estimates estimates;
    private final Sizing sizing;
    private final List<StageWork> stages = new ArrayList<>();
    private boolean usesCluster;

    public Forecast(Estimates estimates, Sizing sizing) {
        this.estimates = estimates;
        this.sizing = sizing;
    }

    @Override
    public Output run(Fragment fragment, Partitioning partitioning) {
        boolean onDriver = StageCode.suitsDriver(fragment);
        usesCluster |= !onDriver;
        stages.add(Headings.of(stages.size() + 1, fragment, partitioning, onDriver, null));
        double rows = Math.min(MOST_BYTES, estimates.rows(fragment.like())) / fragment.lanes();
        double bytes = Math.min(MOST_BYTES / fragment.lanes(), rows * (double) Estimates.width(fragment.outputs()));
        long[] sizes = new long[partitioning.count()];
        Arrays.fill(sizes, (long) Math.ceil(bytes / sizes.length));
        boolean reported =
                onDriver || bytes / COMPRESSION <= (double) StageCode.reportedBytes(sizing, fragment.lanes());
        Written each = new Written(
                (long) Math.ceil(rows), sizes, new long[sizes.length], 0, reported ? List.of() : null, null);
        return new Output(
                stages.size(),
                fragment.outputs(),
                partitioning,
                Collections.nCopies(fragment.lanes(), each),
                null,
                true);
    }

    /// All stages, given the last.
    public List<StageWork> finish(Fragment last) {
        stages.add(Headings.of(stages.size() + 1, last, null, usesCluster && StageCode.suitsDriver(last), null));
        return stages;
    }
}
