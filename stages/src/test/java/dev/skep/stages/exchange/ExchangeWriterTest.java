package dev.skep.stages.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.TypeParser;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.engine.pipeline.Page;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Seeded rows of every layout, through blocks and back.
class ExchangeWriterTest {
    private static final List<Symbol> LAYOUT = List.of(
            column(0, "bigint"),
            column(1, "double"),
            column(2, "decimal(38,2)"),
            column(3, "string"),
            column(4, "array<struct<a:bigint,b:string>>"));
    private static final StatementContext CONTEXT = new StatementContext(
            Environment.of(Settings.DEFAULTS, "ann", "default"), new MemoryBudget(1 << 20), _ -> {});

    private final List<byte[]> blocks = new ArrayList<>();

    private static Symbol column(int id, String type) {
        return new Symbol(id, "c" + id, TypeParser.parse(type));
    }

    private static List<List<Object>> rows(Random random, int count) {
        int bits = random.nextInt(Long.SIZE + 1);
        int words = random.nextBoolean() ? 5 : Integer.MAX_VALUE;
        int nullOdds = random.nextBoolean() ? 4 : Integer.MAX_VALUE;
        Supplier<Object> number = () -> bits == 0 ? 7L : random.nextLong() >> (Long.SIZE - bits);
        Supplier<Object> word = () -> "é".repeat(random.nextInt(3)) + random.nextInt(words);
        UnaryOperator<Object> orNull = value -> random.nextInt(nullOdds) == 0 ? null : value;
        return Stream.generate(() -> Lists.map(
                        List.of(
                                number.get(),
                                random.nextGaussian(),
                                new BigDecimal(new BigInteger(1 + bits * 3 / 2, random).negate(), 2),
                                word.get(),
                                Stream.generate(() -> orNull.apply(
                                                Arrays.asList(orNull.apply(number.get()), orNull.apply(word.get()))))
                                        .limit(random.nextInt(3))
                                        .toList()),
                        orNull))
                .limit(count)
                .toList();
    }

    private Written write(List<List<Object>> rows, Partitioning partitioning) {
        blocks.clear();
        ExchangeWriter writer = new ExchangeWriter(
                0,
                1,
                LAYOUT,
                partitioning,
                new ExchangeWriter.Sizes(0, 50_000),
                CONTEXT,
                (_, block) -> blocks.add(block));
        for (int from = 0; from < rows.size(); from += 1000) {
            List<List<Object>> some = rows.subList(from, Math.min(rows.size(), from + 1000));
            List<FlatVector> columns = Lists.map(LAYOUT, column -> {
                VectorBuilder values = VectorBuilder.of(column.type());
                some.forEach(row -> Values.append(column.type(), values, row.get(column.id())));
                return values.build();
            });
            writer.write(Batch.of(some.size(), Scratch.HEAP, columns.toArray(new FlatVector[0])));
        }
        return writer.finish();
    }

    private static List<List<Object>> read(List<byte[]> blocks) {
        List<List<Object>> rows = new ArrayList<>();
        for (byte[] block : blocks.stream().sorted(Block.READING_ORDER).toList()) {
            Page page = Block.decode(block);
            List<FlatVector> columns = Lists.map(List.of(page.columns()), column -> column.flatten(Scratch.HEAP));
            IntStream.range(0, page.size())
                    .forEach(row -> rows.add(
                            Lists.map(LAYOUT, column -> Values.get(column.type(), columns.get(column.id()), row))));
        }
        return rows;
    }

    @Test
    void rowsComeBackAsTheyWere() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            List<List<Object>> rows = rows(random, random.nextInt(2500));
            assertThat(write(rows, Partitioning.InOrder.UNSAMPLED).rows()).isEqualTo(rows.size());
            assertThat(read(blocks.reversed())).as("seed %d", seed).isEqualTo(rows);
        }
    }

    @Test
    void rangesFromASampleAreInOrderAndOfLikeSize() {
        Random random = new Random(1);
        List<List<Object>> rows = IntStream.range(0, 40_000)
                .mapToObj(row ->
                        Arrays.<Object>asList((long) (row * Math.exp(random.nextGaussian())), null, null, null, null))
                .toList();
        Written sampled = write(rows, new Partitioning.InOrder(List.of(LAYOUT.getFirst())));
        write(rows, KeySample.ranges(List.of(new SortKey(LAYOUT.getFirst(), true, false)), List.of(sampled), 4));
        long previous = Long.MAX_VALUE;
        for (int partition : List.of(0, 1, 2, 3)) {
            List<Long> keys = Lists.map(read(Lists.filter(blocks, block -> Block.partition(block) == partition)), row ->
                    (Long) row.getFirst());
            assertThat(keys.size()).isBetween(9000, 11_000);
            assertThat(Collections.max(keys)).isLessThan(previous);
            previous = Collections.min(keys);
        }
    }

    @Test
    void narrowIntegersAndRepeatedTextTakeAByteEach() {
        Random random = new Random(1);
        List<List<Object>> rows = Stream.generate(() -> Arrays.<Object>asList(
                        5_000_000_000L + random.nextInt(200),
                        0.0,
                        BigDecimal.valueOf(100, 2),
                        "a long name " + random.nextInt(9),
                        List.of()))
                .limit(20_000)
                .toList();
        assertThat(write(rows, new Partitioning.ByHash(List.of(LAYOUT.getFirst()), 2))
                        .blockBytes())
                .isLessThan(45_000);
    }
}
