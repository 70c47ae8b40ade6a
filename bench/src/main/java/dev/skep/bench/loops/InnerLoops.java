package dev.skep.bench.loops;

import dev.skep.core.Environment;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Packing;
import dev.skep.core.vector.Scratch;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.expressions.Selector;
import dev.skep.formats.text.FieldIndex;
import dev.skep.plan.Expression;
import dev.skep.plan.Symbol;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/// Each works on one batch of rows, or on as many bytes of text.
@State(Scope.Thread)
public class InnerLoops {
    private static final int ROWS = Batch.MAX_ROWS;
    private static final Symbol NUMBER = new Symbol(0, "n", PrimitiveType.BIGINT);

    private final Scratch scratch = new Scratch();
    private final int[] rows = new int[ROWS];
    private final LongVector numbers =
            new LongVector(ROWS, new Random(1).longs(ROWS, 0, 50_000).toArray(), null);
    private final Column packed = Packing.pack(PrimitiveType.BIGINT, numbers);
    private final LongBitmap keys = new LongBitmap(numbers.slice(0, 100, Scratch.HEAP), LongRange.of(numbers));
    private final Selector filter = ExpressionCompiler.compileFilter(
            new Expression.Comparison(
                    Expression.Operator.LESS, NUMBER, new Expression.Literal(PrimitiveType.BIGINT, 1000L)),
            List.of(NUMBER),
            Environment.of(new Settings(Map.of()), "bench", "default"));
    private final byte[] text =
            "4711,2024-05-17,a few words of free text,19.90,Y\n".repeat(ROWS).getBytes(StandardCharsets.UTF_8);
    private final FieldIndex fields = new FieldIndex((byte) ',', 1, (_, _, _, _) -> {}, false);

    @Benchmark
    public Object unpackCachedNumbers() {
        scratch.reset(0);
        return packed.slice(0, ROWS, scratch);
    }

    @Benchmark
    public int filterByRange() {
        scratch.reset(0);
        return filter.select(Batch.of(ROWS, scratch, numbers), rows);
    }

    @Benchmark
    public int filterByJoinKeys() {
        return keys.select(numbers.values(), ROWS, rows, scratch);
    }

    @Benchmark
    public Object hashNumbers() {
        scratch.reset(0);
        return Hashing.ofAll(numbers, scratch);
    }

    @Benchmark
    public Object findDelimiters() {
        fields.build(text, ROWS);
        return fields;
    }
}
