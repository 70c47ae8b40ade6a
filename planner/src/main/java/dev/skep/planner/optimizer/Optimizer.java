package dev.skep.planner.optimizer;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.settings.SkepSettings;
import dev.skep.plan.Expression;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Expand;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plans;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.estimate.StoredData;
import dev.skep.planner.optimizer.join.AggregateInWindow;
import dev.skep.planner.optimizer.join.PushAggregatesBelowJoins;
import dev.skep.planner.optimizer.join.ReorderJoins;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.PartialAggregates;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.planner.optimizer.logic.Simplifier;
import dev.skep.planner.optimizer.rule.ExtractCommonExpressions;
import dev.skep.planner.optimizer.rule.FilterSharedPlans;
import dev.skep.planner.optimizer.rule.FuseJsonPaths;
import dev.skep.planner.optimizer.rule.InlineSharedPlans;
import dev.skep.planner.optimizer.rule.ListFiles;
import dev.skep.planner.optimizer.rule.MergeProjections;
import dev.skep.planner.optimizer.rule.MergeUnions;
import dev.skep.planner.optimizer.rule.NarrowStructs;
import dev.skep.planner.optimizer.rule.OrderConjuncts;
import dev.skep.planner.optimizer.rule.PruneColumns;
import dev.skep.planner.optimizer.rule.PruneEmptyInputs;
import dev.skep.planner.optimizer.rule.PushAggregatesBelowExpand;
import dev.skep.planner.optimizer.rule.PushAggregatesIntoUnions;
import dev.skep.planner.optimizer.rule.PushDownFilters;
import dev.skep.planner.optimizer.rule.PushDownLimits;
import dev.skep.planner.optimizer.rule.RemoveNullTests;
import dev.skep.planner.optimizer.rule.Rule;
import dev.skep.planner.optimizer.rule.ShareCommonSubplans;
import dev.skep.planner.optimizer.rule.SimplifyAggregates;
import dev.skep.planner.optimizer.rule.SimplifyExpressions;
import dev.skep.planner.optimizer.rule.SimplifyJoins;
import dev.skep.planner.optimizer.rule.SimplifyOuterJoins;
import dev.skep.planner.optimizer.rule.SplitDistinctAggregates;
import dev.skep.planner.optimizer.rule.StrictChecks;
import dev.skep.planner.optimizer.subquery.UnnestSubqueries;
import dev.skep.tables.Warehouse;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;

/// Runs the rewrites in their order. `docs/optimizer.md` says what each is for.
public final class Optimizer {
    private final SymbolAllocator symbols;
    private final Warehouse warehouse;
    private final StatementContext context;
    private final Environment environment;
    private final Simplifier simplifier;
    private final PartialAggregates splitter;
    private final Facts facts;
    private final Estimator estimator;

    private Optimizer(SymbolAllocator symbols, Warehouse warehouse, StatementContext context) {
        this.symbols = symbols;
        this.warehouse = warehouse;
        this.context = context;
        environment = context.environment();
        simplifier = new Simplifier(environment);
        splitter = new PartialAggregates(symbols, environment);
        StoredData stored = new StoredData(warehouse, context);
        facts = new Facts(stored);
        estimator = new Estimator(stored);
    }

    /// A plan with the same outputs that the engine can run: it has no subqueries, and its scans list their files.
    public static Plan optimize(Plan plan, SymbolAllocator symbols, Warehouse warehouse, StatementContext context) {
        return new Optimizer(symbols, warehouse, context).optimize(plan);
    }

    /// The estimated rows of each node of an optimized plan, as a note for `EXPLAIN`.
    public static Function<Plan, String> estimates(Warehouse warehouse, StatementContext context) {
        Estimator estimator = new Estimator(new StoredData(warehouse, context));
        return node -> String.format(Locale.ROOT, "about %,.0f rows", estimator.rows(node));
    }

    private Plan optimize(Plan original) {
        boolean enabled = context.settings().get(SkepSettings.OPTIMIZER_ENABLED);
        Plan plan = enabled ? InlineSharedPlans.apply(original, symbols) : original;
        plan = new UnnestSubqueries(symbols, environment, simplifier).apply(plan);
        if (!enabled) {
            return ListFiles.apply(PruneColumns.apply(plan, facts), warehouse, context);
        }
        plan = normalize(plan);
        plan = ListFiles.apply(plan, warehouse, context);
        context.checkCancelled();
        plan = finish(chooseByCost(plan));
        StrictChecks.checkJoins(plan, context.settings());
        return NarrowStructs.apply(plan, symbols);
    }

    /// The rewrites that always help, and need to know nothing of the data.
    private Plan normalize(Plan original) {
        Plan plan = PruneColumns.apply(tidy(original), facts);
        // A subquery that has become a semi join can simplify an outer join, which lets more filters through.
        List<Plan> nodes = Plans.nodes(plan);
        int rounds = Lists.any(nodes, Optimizer::isJoin) ? 2 : 1;
        boolean hasOuterJoin = Lists.any(nodes, node -> node instanceof Join join && join.kind() != JoinKind.INNER);
        for (int round = 0; round < rounds; round++) {
            plan = pushFilters(hasOuterJoin ? SimplifyOuterJoins.apply(plan, simplifier) : plan);
        }
        Plan narrowed = Lists.any(nodes, Plan.Shared.class::isInstance) ? FilterSharedPlans.apply(plan) : plan;
        plan = narrowed == plan ? plan : pushFilters(tidy(narrowed));
        return Rule.applyAll(plan, new PushDownLimits(), new SplitDistinctAggregates(splitter, null));
    }

    /// The rewrites that need facts or estimates from the files.
    private Plan chooseByCost(Plan original) {
        Plan listed = Rule.applyAll(original, new RemoveNullTests(facts));
        if (!has(listed, node -> isJoin(node) || node instanceof Expand)) {
            return Rule.applyAll(listed, new OrderConjuncts(estimator));
        }
        Plan plan = Rule.applyAll(listed, new AggregateInWindow(symbols, estimator));
        if (plan != listed || has(plan, Optimizer::waitsForFacts)) {
            plan = Rule.applyAll(pushFilters(plan), new RemoveNullTests(facts));
        }
        plan = Rule.applyAll(PruneColumns.apply(plan, facts), new OrderConjuncts(estimator), this::pushAggregate);
        return ReorderJoins.apply(plan, estimator);
    }

    private Plan pushAggregate(Plan plan) {
        if (!(plan instanceof Aggregate)) {
            return plan;
        }

        List<Rule> rules = List.of(
                new PushAggregatesIntoUnions(splitter, simplifier, this::pushAggregate),
                new PushAggregatesBelowExpand(splitter, estimator, this::pushAggregate),
                new PushAggregatesBelowJoins(splitter, estimator, facts));
        for (Rule rule : rules) {
            Plan pushed = rule.apply(plan);
            if (pushed != plan) {
                return pushed;
            }
        }
        return plan;
    }

    /// Known ranges may let a filter pass a join, and known absence of NULLs may turn NOT IN into an anti join.
    private static boolean waitsForFacts(Plan plan) {
        return plan instanceof MarkJoin
                || plan instanceof Filter(Join _, Expression condition) && Safety.canFail(condition);
    }

    private static boolean isJoin(Plan plan) {
        return plan instanceof Join || plan instanceof MarkJoin;
    }

    private Plan finish(Plan original) {
        FuseJsonPaths jsonPaths = new FuseJsonPaths(symbols, environment);
        Plan plan = Rule.applyAll(
                original,
                new SimplifyAggregates(facts, environment),
                new SplitDistinctAggregates(splitter, estimator),
                new MergeProjections(),
                new SimplifyExpressions(simplifier),
                jsonPaths::gather);
        plan = PruneColumns.apply(plan, facts);
        Plan shared = ShareCommonSubplans.apply(plan, symbols, estimator);
        shared = Rule.applyAll(shared, new MergeProjections(), jsonPaths, new ExtractCommonExpressions(symbols));
        return shared == plan ? plan : PruneColumns.apply(shared, facts);
    }

    private Plan pushFilters(Plan plan) {
        return tidy(PushDownFilters.apply(plan, simplifier, facts));
    }

    private Plan tidy(Plan plan) {
        return Rule.applyAll(
                plan,
                new MergeProjections(),
                new SimplifyExpressions(simplifier),
                new PruneEmptyInputs(environment),
                new MergeUnions(),
                new SimplifyJoins(facts));
    }

    private static boolean has(Plan plan, Predicate<Plan> test) {
        return Lists.any(Plans.nodes(plan), test);
    }
}
