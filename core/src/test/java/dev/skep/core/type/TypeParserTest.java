package dev.skep.core.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TypeParserTest {
    @Test
    void readsTheSpellingsOfOtherPrograms() {
        assertThat(TypeParser.parse(" MAP < String , DECIMAL( 7 , 2 ) > ")).hasToString("map<string,decimal(7,2)>");
        assertThat(TypeParser.parse("struct<Unit price:decimal,at:timestamp with local time zone>"))
                .hasToString("struct<Unit price:decimal(10,0),at:timestamp with local time zone>");
    }

    @Test
    void everyTypeIsReadBackFromItsSpelling() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            Type type = randomType(random, 4);
            assertThat(TypeParser.parse(TypeParser.spell(type))).isEqualTo(type);
        }
    }

    @Test
    void damagedNamesAreReadOrRefusedButNeverCrash() {
        Random random = new Random(2);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            StringBuilder name = new StringBuilder(TypeParser.spell(randomType(random, 3)));
            name.setCharAt(random.nextInt(name.length()), "<>(),:` 9".charAt(random.nextInt(9)));
            name.setLength(name.length() - random.nextInt(2));
            try {
                TypeParser.parse(name.toString());
            } catch (SkepException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(2500);
    }

    @Test
    void nestingHasALimit() {
        assertThatThrownBy(() -> TypeParser.parse("array<".repeat(100_000))).hasMessageContaining("nested more than");
    }

    private static Type randomType(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 8)) {
            case 0 -> new DecimalType(10 + random.nextInt(29), random.nextInt(10));
            case 1 -> random.nextBoolean() ? new CharType(1 + random.nextInt(255)) : new VarcharType(300);
            case 2, 3 -> PrimitiveType.values()[random.nextInt(PrimitiveType.values().length)];
            case 4 -> new ArrayType(randomType(random, depth - 1));
            case 5 -> new MapType(randomType(random, 0), randomType(random, depth - 1));
            case 6 -> new UnionType(List.of(randomType(random, depth - 1), randomType(random, depth - 1)));
            default ->
                new StructType(Stream.generate(() -> new Field(randomName(random), randomType(random, depth - 1)))
                        .limit(random.nextInt(3))
                        .toList());
        };
    }

    private static String randomName(Random random) {
        StringBuilder name = new StringBuilder();
        random.ints(random.nextInt(4), 0, 9).forEach(index -> name.append("aB :`<>,é".charAt(index)));
        return name.toString();
    }
}
