package dev.skep.stages.task;

import dev.skep.core.Environment;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.stages.exchange.ExchangeWriter;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.tables.fs.Location;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// What all tasks of a stage share.
///
/// @param filters by the id of an [Input]
/// @param parts by the same ids, those that are alike for all tasks
/// @param moves where to look for the files that commits have moved since they were listed
/// @param firstKey where the stage's calls of `surrogate_key` start counting
public record Code(
        Environment environment,
        Site site,
        List<Plan> plans,
        Map<Integer, List<KeyFilter>> filters,
        Map<Integer, Part> parts,
        Map<Location, List<Location>> moves,
        Partitioning partitioning,
        ExchangeWriter.Sizes sizes,

        long firstKey)
        implements Serializable {
    /// How to reach the files, in paths of the driver's.
    public record Site(String home, List<String> hadoopFiles) implements Serializable {}

    /// The nodes of one of the plans, in the order in which a [Report] lists their work.
    public static List<Plan> nodes(Plan plan) {
        List<Plan> nodes = new ArrayList<>();
        Plans.forEachNode(plan, nodes::add);
        return nodes;
    }
}
