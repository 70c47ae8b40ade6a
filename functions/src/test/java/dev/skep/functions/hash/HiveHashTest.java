package dev.skep.functions.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.value.Binary;
import dev.skep.core.value.Values;
import dev.skep.core.vector.FlatVector;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// The expected values are what `hash` and `murmur_hash` return in Hive 4.0.1.
class HiveHashTest {
    private static void check(String typeName, Object value, int version1, int version2) {
        Type type = TypeParser.parse(typeName);
        FlatVector vector = Values.vectorOf(type, value);
        assertThat(List.of(HiveHash.VERSION_1.of(type, vector, 0), HiveHash.VERSION_2.of(type, vector, 0)))
                .as("%s %s", typeName, value)
                .containsExactly(version1, version2);
    }

    @Test
    void bytesOfEveryLengthHashAsInJava() {
        Random random = new Random(1);
        for (int length = 0; length < 40; length++) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            FlatVector vector = Values.vectorOf(PrimitiveType.BINARY, new Binary(bytes));
            assertThat(HiveHash.VERSION_1.of(PrimitiveType.BINARY, vector, 0)).isEqualTo(Arrays.hashCode(bytes));
        }
    }

    @Test
    void numbers() {
        check("boolean", true, 1, 1);
        check("tinyint", -3L, -3, -3);
        check("smallint", -300L, -300, 1916445903);
        check("int", -6L, -6, 76831398);
        check("bigint", -5_000_000_000L, 705032702, 753555644);
        check("float", 1.5, 1069547520, -1009260869);
        check("double", -2.25, -1073610752, 552758594);
        check("decimal(9,2)", new BigDecimal("12.50"), 3876, -939488976);
        check("decimal(9,2)", new BigDecimal("-1200"), -37200, 1903733499);
        check("decimal(9,2)", BigDecimal.ZERO, 0, 500407381);
        check("decimal(30,4)", new BigDecimal("12345678901234567890123.45"), 292950207, 712893160);
    }

    @Test
    void text() {
        check("string", "Åland é", -1083961287, 341601311);
        check("string", "é", -1978, -527561221);
        check("string", "", 0, -965378730);
        check("char(5)", "ab", 4066, 398604456);
        check("varchar(5)", "ab", 4066, 398604456);
        check("binary", new Binary(new byte[] {'a', 'b', 'c'}), 126145, -885266671);
    }

    @Test
    void times() {
        check("date", LocalDate.parse("2024-02-29"), 19782, -476630087);
        check("timestamp", LocalDateTime.parse("2024-02-29T01:02:03"), -646449694, -1616835005);
        check("timestamp", LocalDateTime.parse("2024-02-29T01:02:03.4"), -828345886, 2025022559);
        check("timestamp", LocalDateTime.parse("1960-02-29T01:02:03.123456789"), 1006942967, 913463224);
        check("timestamp", LocalDateTime.parse("2060-02-29T01:02:03"), -362431294, 911101569);
        check("interval_year_month", Period.of(1, 2, 0), 14, -2020042701);
        check("interval_day_time", Duration.parse("P1DT2H3M4.5S"), 503493281, 1242996595);
    }

    @Test
    void nestedValues() {
        check("array<int>", List.of(1L, 2L), 33, 2051117767);
        check("map<string,int>", Map.of("a", 7L), 102, 1086686557);
        check("struct<a:int,b:string>", List.of(1L, "x"), 151, -1375925603);
    }
}
