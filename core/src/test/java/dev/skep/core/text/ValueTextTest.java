package dev.skep.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextTest {
    private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");

    private final ValueParser casts = new ValueParser(OSLO);
    private final ValueParser files = ValueParser.forFiles(OSLO);
    private final ValueFormatter formatter = new ValueFormatter(OSLO);
    private final Random random = new Random(1);

    @Test
    void numbersAreWrittenAsTheJdkWritesThem() {
        for (int i = 0; i < 50_000; i++) {
            long unscaled = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(Long.SIZE);
            BigDecimal number = BigDecimal.valueOf(unscaled, random.nextInt(random.nextBoolean() ? 10 : 39));
            assertThat(formatter.format(PrimitiveType.BIGINT, unscaled)).isEqualTo(Long.toString(unscaled));
            assertThat(formatter.format(new DecimalType(38, number.scale()), number))
                    .isEqualTo(number.toPlainString());
            for (double real : List.of(number.doubleValue(), Math.nextUp(number.doubleValue()))) {
                if (real != Math.rint(real)) {
                    assertThat(formatter.format(PrimitiveType.DOUBLE, real)).isEqualTo(Double.toString(real));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int          | ' 1'                       | 1                       | NULL
            int          | -1.7                       | -1                      | -1
            int          | .5                         | 0                       | 0
            int          | .                          | NULL                    | NULL
            int          | 1e2                        | NULL                    | NULL
            tinyint      | 128                        | NULL                    | NULL
            bigint       | -9223372036854775808       | -9223372036854775808    | -9223372036854775808
            bigint       | 9223372036854775808        | NULL                    | NULL
            double       | 1d                         | 1.0                     | 1.0
            double       | 4611686018427387904        | 4.6116860184273879E18   | 4.6116860184273879E18
            float        | -2147483648                | -2.14748365E9           | -2.14748365E9
            float        | 1e10                       | 1.0E10                  | 1.0E10
            double       | inf                        | NULL                    | NULL
            decimal(5,2) | 1.005                      | 1.01                    | 1.01
            decimal(5,2) | 999.995                    | NULL                    | NULL
            decimal(5,2) | 0e999999999999             | 0.00                    | 0.00
            boolean      | TRUE                       | true                    | true
            char(3)      | åäöü                       | åäö                     | åäö
            date         | 2024-1-2x                  | 2024-01-02              | 2024-01-02
            date         | 2023-02-29                 | NULL                    | NULL
            date         | 2024-01-023                | NULL                    | NULL
            timestamp    | 2024-01-02                 | 2024-01-02 00:00:00     | NULL
            timestamp    | 2024-01-02T03:04           | 2024-01-02 03:04:00     | 2024-01-02 03:04:00
            timestamp    | 2024-01-02 3:4:5.50        | 2024-01-02 03:04:05.5   | 2024-01-02 03:04:05.5
            timestamp    | 2024-01-02 03:04:05+01:00  | 2024-01-02 03:04:05     | NULL
            """)
    void readsWhatHiveReads(String typeName, String text, String inCast, String inFile) {
        Type type = TypeParser.parse(typeName);
        assertThat(formatter.format(type, casts.parse(type, text))).isEqualTo(inCast);
        assertThat(formatter.format(type, files.parse(type, text))).isEqualTo(inFile);
    }

    @Test
    void zonesAndIntervals() {
        assertThat(again(PrimitiveType.TIMESTAMP_LOCAL_TZ, "2024-01-02 05:04:05 GMT+2:00"))
                .isEqualTo("2024-01-02 04:04:05.0 Europe/Oslo");
        assertThat(again(PrimitiveType.TIMESTAMP_LOCAL_TZ, "2024-07-02"))
                .isEqualTo("2024-07-02 00:00:00.0 Europe/Oslo");
        assertThat(again(PrimitiveType.INTERVAL_YEAR_MONTH, "-0-2")).isEqualTo("-0-2");
        assertThat(again(PrimitiveType.INTERVAL_DAY_TIME, "-1 2:3:4.5")).isEqualTo("-1 02:03:04.500000000");
    }

    @Test
    void nestedValuesLookAsInHivesShell() {
        Type type = TypeParser.parse("struct<a:array<string>,m:map<int,decimal(5,2)>,c:char(3),d:date>");
        List<Object> value = List.of(
                Arrays.asList("a\"\\\t\1é", null), Map.of(1L, new BigDecimal("1.50")), "a", LocalDate.of(2024, 1, 2));
        assertThat(formatter.format(type, value))
                .isEqualTo("{\"a\":[\"a\\\"\\\\\\t\\u0001é\",null],\"m\":{1:1.5},\"c\":\"a  \",\"d\":\"2024-01-02\"}");
    }

    @Test
    void datesAgreeWithTheJdk() {
        for (LocalDate date = LocalDate.of(-20, 1, 1);
                date.getYear() <= 9999;
                date = date.plusDays(1 + random.nextInt(40))) {
            assertThat(formatter.format(PrimitiveType.DATE, date)).isEqualTo(date.toString());
            assertThat(files.parse(PrimitiveType.DATE, date.toString())).isEqualTo(date);
        }
    }

    @Test
    void numbersAgreeWithTheJdk() {
        for (int i = 0; i < 60_000; i++) {
            String text = i % 3 == 0
                    ? Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-50, 50)))
                    : number();
            assertThat(files.parse(PrimitiveType.DOUBLE, text)).as(text).isEqualTo(Double.parseDouble(text));
            assertThat(files.parse(PrimitiveType.FLOAT, text)).as(text).isEqualTo((double) Float.parseFloat(text));
            for (Type real : List.of(PrimitiveType.DOUBLE, PrimitiveType.FLOAT)) {
                Object value = files.parse(real, text);
                assertThat(files.parse(real, formatter.format(real, value)))
                        .as(text)
                        .isEqualTo(value);
            }
            int precision = random.nextInt(1, 39);
            DecimalType type = new DecimalType(precision, random.nextInt(precision + 1));
            BigDecimal rounded = new BigDecimal(text).setScale(type.scale(), RoundingMode.HALF_UP);
            assertThat(formatter.format(type, files.parse(type, text)))
                    .as(text + " as " + type)
                    .isEqualTo(rounded.precision() <= precision ? rounded.toPlainString() : "NULL");
        }
    }

    @Test
    void whateverParsesPrintsAsTextThatParsesAlike() {
        List<String> samples =
                List.of("-12.50e3", "2024-02-29", "2024-02-29 01:02:03.4 UTC", "-3 04:05:06.7", "7-11", "true");
        List<Type> types = new ArrayList<>(List.of(PrimitiveType.values()));
        types.add(new DecimalType(20, 3));
        for (int i = 0; i < 10_000; i++) {
            StringBuilder text = new StringBuilder(samples.get(i % samples.size()));
            for (int edits = random.nextInt(4); edits > 0 && !text.isEmpty(); edits--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(6), "" + "0123456789-+.: eTé\0".charAt(random.nextInt(19)));
            }
            for (Type type : types) {
                Object value = casts.parse(type, text.toString());
                if (value != null) {
                    assertThat(casts.parse(type, formatter.format(type, value)))
                            .as(text + " as " + type)
                            .isEqualTo(value);
                }
            }
        }
    }

    private String again(Type type, String text) {
        return formatter.format(type, casts.parse(type, text));
    }

    private String number() {
        String whole = digits(random.nextInt(random.nextBoolean() ? 6 : 30));
        String fraction = digits(random.nextInt(whole.isEmpty() ? 1 : 0, random.nextBoolean() ? 6 : 30));
        return List.of("", "-", "+").get(random.nextInt(3))
                + whole
                + (fraction.isEmpty() && random.nextBoolean() ? "" : "." + fraction)
                + (random.nextInt(4) == 0 ? "e" + random.nextInt(-45, 45) : "");
    }

    private String digits(int count) {
        String alphabet = List.of("0123456789", "09", "9", "05").get(random.nextInt(4));
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < count; i++) {
            digits.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return digits.toString();
    }
}
