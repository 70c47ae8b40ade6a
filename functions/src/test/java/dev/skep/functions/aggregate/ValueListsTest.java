package dev.skep.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Rows and merged states in any order, against plain lists.
class ValueListsTest {
    private static final int GROUPS = 11;

    private final Random random = new Random(4);
    private final Scratch scratch = new Scratch();

    @Test
    void keepsTheValuesInTheOrderInWhichTheyCame() {
        for (int round = 0; round < 100; round++) {
            Type type = random.nextBoolean() ? PrimitiveType.BIGINT : PrimitiveType.STRING;
            boolean distinct = round % 4 > 0;
            List<List<Object>> expected =
                    Stream.<List<Object>>generate(ArrayList::new).limit(GROUPS).toList();
            ValueLists all = new ValueLists(type, distinct);
            all.ensureGroups(GROUPS);
            for (int step = 0; step < 8; step++) {
                ValueLists target = random.nextBoolean() ? all : new ValueLists(type, distinct);
                target.ensureGroups(GROUPS);
                addRows(type, target, expected);
                if (target != all) {
                    all.merge(Slots.sequence(0, GROUPS, scratch), GROUPS, target.partials(0, GROUPS, scratch), scratch);
                }
            }
            Vector results = all.results(0, GROUPS, scratch);
            for (int group = 0; group < GROUPS; group++) {
                List<Object> values = expected.get(group);
                assertThat(Values.get(all.partialType(), results, group))
                        .isEqualTo(distinct ? values.stream().distinct().toList() : values);
            }
            scratch.reset(0);
        }
    }

    private void addRows(Type type, ValueLists target, List<List<Object>> expected) {
        int[] groups = random.ints(1 << random.nextInt(12), 0, GROUPS).toArray();
        boolean withNulls = random.nextBoolean();
        VectorBuilder rows = VectorBuilder.of(type);
        for (int group : groups) {
            long number = random.nextInt(300);
            if (withNulls && number < 30) {
                rows.appendNull();
            } else {
                Object value = type == PrimitiveType.STRING ? "v" + number : (Object) number;
                Values.append(type, rows, value);
                expected.get(group).add(value);
            }
        }
        target.add(groups, groups.length, new Vector[] {rows.build()}, scratch);
    }
}
