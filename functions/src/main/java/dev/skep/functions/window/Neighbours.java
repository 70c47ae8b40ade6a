package dev.skep.functions.window;

import dev.skep.core.type.Type;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.WindowFunction;
import java.util.ArrayList;
import java.util.List;

/// Values taken from another row of the partition.
@Declare(
        name = "lag",
        usage = "lag(value[, rows[, default]]) [IGNORE NULLS] OVER (...)",
        doc = "The value `rows` rows earlier (1 if not given), or `default` if there is no such row.")
@Declare(
        name = "lead",
        usage = "lead(value[, rows[, default]]) [IGNORE NULLS] OVER (...)",
        doc = "The value `rows` rows later (1 if not given), or `default` if there is no such row.")
@Declare(
        name = "first_value",
        usage = "first_value(value[, skip_nulls]) [IGNORE NULLS] OVER (...)",
        doc = "The value in the first row of the frame.")
@Declare(
        name = "last_value",
        usage = "last_value(value[, skip_nulls]) [IGNORE NULLS] OVER (...)",
        doc = "The value in the last row of the frame.")
@Example(sql = "SELECT lag(x) OVER (ORDER BY x) FROM (SELECT explode(array(5, 9)) AS x) t", result = "NULL\n5")
@Example(sql = "SELECT lead(x, 1, 0) OVER (ORDER BY x) FROM (SELECT explode(array(5, 9)) AS x) t", result = "9\n0")
@Example(sql = "SELECT first_value(x) OVER (ORDER BY x) FROM (SELECT explode(array(5, 9)) AS x) t", result = "5\n5")
@Example(sql = "SELECT last_value(x) OVER () FROM (SELECT explode(array(5, 9)) AS x) t", result = "9\n9")
public final class Neighbours implements WindowFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        boolean shifts = call.name().equals("lag") || call.name().equals("lead");
        call.requireArity(1, shifts ? 3 : 2);
        List<Type> parameters = new ArrayList<>(call.types());
        if (call.arity() > 1 && !shifts) {
            call.constant(1, Boolean.class, "true or false");
        } else if (call.arity() > 1 && call.constant(1, Long.class, "a whole number") < 0) {
            throw call.wrongArguments("The number of rows cannot be negative; lag looks back and lead ahead.");
        }
        if (call.arity() == 3) {
            if (!Coercions.canCast(call.type(2), call.type(0))) {
                throw call.wrongArguments("The default must have the type of the value.");
            }
            parameters.set(2, call.type(0));
        }
        return call.bound(call.type(0), parameters);
    }
}
