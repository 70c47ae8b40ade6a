package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.metastore.Table;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Limit;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.JoinKey;
import java.util.List;

/// Hive's switches that refuse queries which are often expensive by mistake.
public final class StrictChecks {
    private static final Setting<String> MODE = Setting.text(
            "hive.mapred.mode", "", "With strict or nonstrict, turns all of hive.strict.checks on or off.");
    private static final Setting<Boolean> PARTITION_FILTER = Setting.flag(
            "hive.strict.checks.no.partition.filter",
            false,
            "Refuses to scan a partitioned table without a partition filter.");
    private static final Setting<Boolean> CARTESIAN_PRODUCT =
            Setting.flag("hive.strict.checks.cartesian.product", false, "Refuses joins that have no equality.");
    private static final Setting<Boolean> ORDER_WITHOUT_LIMIT =
            Setting.flag("hive.strict.checks.orderby.no.limit", false, "Refuses ORDER BY without LIMIT.");

    public static final List<Setting<?>> SETTINGS =
            List.of(MODE, PARTITION_FILTER, CARTESIAN_PRODUCT, ORDER_WITHOUT_LIMIT);

    private StrictChecks() {}

    static void checkWholeScan(Table table, Settings settings) {
        if (table.isPartitioned() && isOn(PARTITION_FILTER, settings)) {
            throw refusal(
                    "No partition predicate found for table " + table.qualifiedName(),
                    "Filter on " + table.partitionKeys().getFirst().name(),
                    PARTITION_FILTER,
                    settings);
        }
    }

    /// For a plan whose joins are in the order in which they will run.
    public static void checkJoins(Plan plan, Settings settings) {
        if (isOn(CARTESIAN_PRODUCT, settings)) {
            Plans.forEachNode(plan, node -> {
                if (node instanceof Join join
                        && JoinKey.of(join).isEmpty()
                        && !isUncorrelatedScalar(join)
                        && !Lists.any(join.inputs(), StrictChecks::hasAtMostOneRow)) {
                    throw refusal(
                            "Cartesian products are disabled", "Join on an equality", CARTESIAN_PRODUCT, settings);
                }
            });
        }
    }

    private static boolean isUncorrelatedScalar(Join join) {
        return join.kind() == JoinKind.SINGLE
                && !Lists.any(join.right().outputs(), Expressions.symbols(join.condition())::contains);
    }

    private static boolean hasAtMostOneRow(Plan plan) {
        return plan instanceof Project || plan instanceof Filter
                ? hasAtMostOneRow(plan.inputs().getFirst())
                : Facts.hasExactlyOneRow(plan) || plan instanceof Limit limit && limit.count() <= 1;
    }

    /// For the analyzer to call on an ORDER BY without LIMIT; in a plan it looks like SORT BY.
    public static void checkUnlimitedOrder(Settings settings) {
        if (isOn(ORDER_WITHOUT_LIMIT, settings)) {
            throw refusal("Order by-s without limit are disabled", "Add a LIMIT", ORDER_WITHOUT_LIMIT, settings);
        }
    }

    /// Whether one of the `hive.strict.checks` applies, given that `hive.mapred.mode` overrides them all.
    public static boolean isOn(Setting<Boolean> check, Settings settings) {
        String mode = settings.get(MODE);
        return mode.isEmpty() ? settings.get(check) : mode.equalsIgnoreCase("strict");
    }

    private static SkepException refusal(String problem, String remedy, Setting<Boolean> check, Settings settings) {
        String lifted = settings.get(MODE).isEmpty() ? check.key() + "=false" : MODE.key() + "=nonstrict";
        return new SkepException(ErrorCode.INVALID_STATEMENT, problem, remedy + ", or SET " + lifted + ".");
    }
}
