package dev.skep.functions.context;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// Keys that are unique in a transactional table: a write id, which no other statement has, above a count of rows.
public final class SurrogateKeys {
    public static final String NAME = "surrogate_key";

    private static final int USUAL_WRITE_ID_BITS = 24;
    /// Where [BoundFunction#constants] has the [Source]: at no argument's position.
    private static final int SOURCE = -3;

    /// @param count one for all the threads of a statement, or of one of its tasks on a cluster
    /// @param step the number of tasks that count side by side
    public record Source(long writeId, AtomicLong count, int step) implements Serializable {}

    private final @Nullable Source source;

    public SurrogateKeys(BoundFunction function, Environment environment) {
        source = (Source) function.constants().get(SOURCE);
    }

    /// The same call, in a statement that has been given its write id.
    public static BoundFunction from(Source source, BoundFunction call) {
        Map<Integer, Object> constants = new HashMap<>(call.constants());
        constants.put(SOURCE, source);
        return new BoundFunction(
                call.name(),
                call.overload(),
                call.parameterTypes(),
                call.resultType(),
                Map.copyOf(constants),
                false,
                true,
                call.strict());
    }

    @Scalar(
            name = NAME,
            canFail = true,
            deterministic = false,
            doc =
                    "A BIGINT that no other row of the transactional table being written has, usually as a column's `DEFAULT`. Its top 24 bits, or `write_id_bits`, are the write id, and the rest count rows.")
    @Example(sql = "typeof(if(false, surrogate_key(), 0L))", result = "bigint")
    public static long next(@State SurrogateKeys keys) {
        return keys.next(USUAL_WRITE_ID_BITS);
    }

    @Scalar(name = NAME, canFail = true, deterministic = false)
    public static long next(@State SurrogateKeys keys, int writeIdBits, int taskIdBits) {
        if (writeIdBits < 1 || taskIdBits < 1 || (long) writeIdBits + taskIdBits >= Long.SIZE) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "The bits of surrogate_key must each be at least 1, and at most 63 together");
        }
        return keys.next(writeIdBits);
    }

    private long next(int writeIdBits) {
        if (source == null) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "surrogate_key needs the write id of a transactional table",
                    "Call it in a DEFAULT, or in the select list that is inserted. For other tables there is uuid().");
        }
        long row = source.count.getAndAdd(source.step);
        if (source.writeId >>> writeIdBits != 0 || row >>> (Long.SIZE - writeIdBits) != 0) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "Write id " + source.writeId + " and row " + row + " do not fit in a surrogate_key with "
                            + writeIdBits + " bits for the write id");
        }
        return source.writeId << (Long.SIZE - writeIdBits) | row;
    }
}
