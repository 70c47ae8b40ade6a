package dev.skep.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.plan.Expression.Literal;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanCodecTest {
    private final SymbolAllocator symbols = new SymbolAllocator();

    private Plan rowOf(List<Literal> values) {
        List<Symbol> outputs = Lists.map(values, value -> symbols.create("value", value.type()));
        return new Plan.Values(outputs.subList(0, outputs.size()), List.of(List.copyOf(values)));
    }

    @Test
    void aPlanComesBackEqual() {
        Plan plan = new Plan.Limit(
                rowOf(List.of(
                        new Literal(new DecimalType(5, 2), new BigDecimal("1.50")),
                        new Literal(PrimitiveType.DATE, LocalDate.of(2020, 2, 29)),
                        new Literal(PrimitiveType.STRING, null),
                        new Literal(new ArrayType(PrimitiveType.INT), Arrays.asList(1L, null)),
                        new Literal(
                                new MapType(PrimitiveType.STRING, PrimitiveType.DOUBLE),
                                new LinkedHashMap<>(Map.of("a", 0.5))))),
                1,
                2);
        assertThat(PlanCodec.deserialize(PlanCodec.serialize(plan))).isEqualTo(plan);
    }

    @Test
    void aSharedSubplanStaysOneObject() {
        Plan input = rowOf(List.of(Literal.TRUE));
        List<Plan> uses = List.of(
                new Plan.Shared(7, input, Lists.map(input.outputs(), symbols::copy)),
                new Plan.Shared(7, input, Lists.map(input.outputs(), symbols::copy)));
        List<Plan> copies = PlanCodec.deserialize(PlanCodec.serialize(new Plan.Union(uses, input.outputs())))
                .inputs();
        assertThat(copies.get(0).inputs().getFirst())
                .isSameAs(copies.get(1).inputs().getFirst());
    }

    @Test
    void otherClassesAreRefused() {
        byte[] bytes = PlanCodec.serialize(rowOf(List.of(new Literal(PrimitiveType.STRING, new BitSet()))));
        assertThatThrownBy(() -> PlanCodec.deserialize(bytes))
                .isInstanceOf(SkepException.class)
                .hasMessageContaining("REJECTED");
    }

    @Test
    void bytesThatAreCutShortAreRefused() {
        byte[] bytes = PlanCodec.serialize(rowOf(List.of(Literal.TRUE)));
        assertThatThrownBy(() -> PlanCodec.deserialize(Arrays.copyOf(bytes, bytes.length / 2)))
                .isInstanceOf(SkepException.class)
                .hasMessageContaining("not a plan");
    }
}
