package dev.skep.functions.window;

import dev.skep.core.type.PrimitiveType;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.WindowFunction;

/// Numbers that follow from a row's place in the order of its partition.
@Declare(name = "row_number", usage = "row_number() OVER (...)", doc = "The row's number in its partition, from 1.")
@Declare(
        name = "rank",
        usage = "rank() OVER (...)",
        doc = "One more than the number of rows that sort before this one.")
@Declare(name = "dense_rank", usage = "dense_rank() OVER (...)", doc = "As `rank`, but without gaps after ties.")
@Declare(
        name = "percent_rank",
        usage = "percent_rank() OVER (...)",
        doc = "`(rank - 1) / (rows - 1)`, or 0 in a partition of one row.")
@Declare(
        name = "cume_dist",
        usage = "cume_dist() OVER (...)",
        doc = "The share of the partition's rows that do not sort after this one.")
@Declare(
        name = "ntile",
        usage = "ntile(parts) OVER (...)",
        doc = "Which of `parts` nearly equal parts of its partition the row is in, from 1.")
@Example(sql = "SELECT row_number() OVER (ORDER BY x) FROM (SELECT explode(array(5, 5, 9)) AS x) t", result = "1\n2\n3")
@Example(sql = "SELECT rank() OVER (ORDER BY x) FROM (SELECT explode(array(5, 5, 9)) AS x) t", result = "1\n1\n3")
@Example(sql = "SELECT dense_rank() OVER (ORDER BY x) FROM (SELECT explode(array(5, 5, 9)) AS x) t", result = "1\n1\n2")
@Example(
        sql = "SELECT percent_rank() OVER (ORDER BY x) FROM (SELECT explode(array(5, 7, 9)) AS x) t",
        result = "0.0\n0.5\n1.0")
@Example(sql = "SELECT cume_dist() OVER (ORDER BY x) FROM (SELECT explode(array(5, 9)) AS x) t", result = "0.5\n1.0")
@Example(sql = "SELECT ntile(2) OVER (ORDER BY x) FROM (SELECT explode(array(5, 7, 9)) AS x) t", result = "1\n1\n2")
public final class Ranks implements WindowFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        if (call.name().equals("ntile")) {
            call.requireArity(1, 1);
            if (call.constant(0, Long.class, "a whole number") < 1) {
                throw call.wrongArguments("There must be at least one part.");
            }
            return call.bound(PrimitiveType.INT, call.types());
        }
        call.requireArity(0, 0);
        boolean isShare = call.name().equals("percent_rank") || call.name().equals("cume_dist");
        return call.bound(isShare ? PrimitiveType.DOUBLE : PrimitiveType.INT);
    }
}
