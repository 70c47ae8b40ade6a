package dev.skep.stages.cut;

import dev.skep.engine.Profile;
import dev.skep.plan.Plan;
import java.util.IdentityHashMap;

/// For each node of a stage's plan, the node of the uncut plan whose work it does.
public final class Origins {
    /// @param whole false for a first step, whose rows are not yet those of `node`
    private record Origin(Plan node, boolean whole) {}

    private final IdentityHashMap<Plan, Origin> origins = new IdentityHashMap<>();

    <P extends Plan> P note(P made, Plan node, boolean whole) {
        Origin earlier = origins.get(node);
        origins.put(made, earlier == null ? new Origin(node, whole) : new Origin(earlier.node, whole && earlier.whole));
        return made;
    }

    public void count(Plan made, long rows, long nanos, Profile profile) {
        if (origins.get(made) instanceof Origin origin) {
            profile.add(origin.node, new Profile.Work(origin.whole ? rows : 0, nanos));
        }
    }
}
