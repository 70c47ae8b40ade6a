package dev.skep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.bench.data.BenchQuery;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AnswerCheckTest {
    @Test
    void exactNumbersMustBeEqual() {
        assertThat(compare(new BigDecimal("1.50"), new BigDecimal("1.5"))).isEmpty();
        assertThat(compare(new BigDecimal("123456789012.01"), new BigDecimal("123456789012.02")))
                .isPresent();
    }

    @Test
    void aDecimalMayBeARoundedDouble() {
        assertThat(compare(new BigDecimal("0.333333"), 1.0 / 3)).isEmpty();
        assertThat(compare(new BigDecimal("0.333334"), 1.0 / 3)).isPresent();
        assertThat(compare(BigDecimal.ZERO, 1.0 / 3)).isPresent();
        assertThat(compare(1.0, Double.POSITIVE_INFINITY)).isPresent();
    }

    @Test
    void nullsAndMissingRowsCount() {
        assertThat(compare(null, 0.0)).contains("row 1 is [null], not [0.0]");
        assertThat(AnswerCheck.difference(List.of(), List.of(List.of("a")))).contains("0 rows, not 1");
    }

    @Test
    void tiesAreBrokenInTheOutermostOrder() {
        assertThat(untied("SELECT a, b FROM t ORDER BY f(b) DESC LIMIT 5"))
                .isEqualTo("SELECT a, b FROM t ORDER BY f(b) DESC\n, 1, 2 LIMIT 5");
        assertThat(untied("SELECT a, rank() OVER (ORDER BY b) FROM t"))
                .isEqualTo("SELECT a, rank() OVER (ORDER BY b) FROM t\nORDER BY 1, 2");
    }

    private static Optional<String> compare(Object actual, Object expected) {
        return AnswerCheck.difference(List.of(Arrays.asList(actual)), List.of(Arrays.asList(expected)));
    }

    private static String untied(String sql) {
        return AnswerCheck.withoutTies(new BenchQuery("q", sql, sql), 2).hiveSql();
    }
}
