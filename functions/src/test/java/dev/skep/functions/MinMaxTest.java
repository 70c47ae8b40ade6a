package dev.skep.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.aggregate.Accumulator;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// Random batches from lists of values in ascending order, whose neighbours are hard to tell apart by one word.
class MinMaxTest {
    private final Random random = new Random(5);

    @Test
    void decimalsOfOneWordAndOfTwo() {
        List<String> ascending = List.of(
                "-1e37",
                "-18446744073709551617",
                "-9223372036854775809",
                "-9223372036854775808",
                "-2",
                "-1",
                "0",
                "1",
                "9223372036854775807",
                "9223372036854775808",
                "18446744073709551616",
                "1e37");
        check("decimal(38,0)", Lists.map(ascending, text -> new BigDecimal(text).setScale(0)));
    }

    @Test
    void strings() {
        check("string", List.of("", "\0", "a", "a\0", "harbour ", "harbour a", "harbour b", "z", "å"));
    }

    @Test
    void doubles() {
        check("double", List.of(Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, 2.5, Double.POSITIVE_INFINITY, Double.NaN));
    }

    @Test
    void structs() {
        check(
                "struct<x:double,n:int>",
                List.of(
                        List.of(Double.NEGATIVE_INFINITY, 1L),
                        List.of(0.0, 1L),
                        List.of(-0.0, 2L),
                        List.of(0.0, 3L),
                        List.of(Double.NaN, 0L),
                        List.of(Double.NaN, 1L)));
    }

    @Test
    void aNullFieldLosesBothWays() {
        Type type = TypeParser.parse("struct<a:bigint,b:int>");
        for (long extreme : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
            for (String name : List.of("min", "max")) {
                Accumulator accumulator = accumulator(name, type);
                add(accumulator, type, List.of(Arrays.asList(null, 1L), List.of(extreme, 2L), Arrays.asList(null, 3L)));
                assertThat(Values.get(type, accumulator.results(0, 1, Scratch.HEAP), 0))
                        .isEqualTo(List.of(extreme, 2L));
            }
        }
    }

    private void check(String typeName, List<?> ascending) {
        Type type = TypeParser.parse(typeName);
        for (int round = 0; round < 2_000; round++) {
            int[] picks = random.ints(4, 0, ascending.size()).toArray();
            boolean greatest = random.nextBoolean();
            Accumulator accumulator = accumulator(greatest ? "max" : "min", type);
            add(accumulator, type, Arrays.asList(ascending.get(picks[0]), null, ascending.get(picks[1])));
            add(accumulator, type, List.of(ascending.get(picks[2]), ascending.get(picks[3])));
            Arrays.sort(picks);
            assertThat(Values.get(type, accumulator.results(0, 1, Scratch.HEAP), 0))
                    .isEqualTo(ascending.get(picks[greatest ? 3 : 0]));
        }
    }

    private void add(Accumulator accumulator, Type type, List<?> values) {
        VectorBuilder builder = VectorBuilder.of(type);
        values.forEach(value -> Values.append(type, builder, value));
        Vector[] arguments = {builder.build()};
        if (random.nextBoolean()) {
            accumulator.addToGroup(0, values.size(), arguments, Scratch.HEAP);
        } else {
            accumulator.add(new int[values.size()], values.size(), arguments, Scratch.HEAP);
        }
    }

    private static Accumulator accumulator(String name, Type type) {
        Environment environment = Environment.of(Settings.DEFAULTS, "tester", "default");
        FunctionCatalog catalog = FunctionCatalog.builtins();
        Accumulator accumulator =
                catalog.accumulator(catalog.bind(name, List.of(Argument.of(type)), environment), environment);
        accumulator.ensureGroups(1);
        return accumulator;
    }
}
