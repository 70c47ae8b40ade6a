package dev.skep.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesTest {
    private static final Map<String, String> VALUES =
            Map.of("year", "2024", "t_2024", "sales", "env:X", "$1\\", "again", "${year}", "self", "x${self}");

    @Test
    void substitutesInsideOutAndInValues() {
        assertThat(Variables.substitute("${t_${year}} '${env:X}' ${again}", VALUES::get))
                .isEqualTo("sales '$1\\' 2024");
    }

    @Test
    void leavesOtherTextAlone() {
        assertThat(Variables.substitute("${none} ${} ${a b} $year ${year} ${year", VALUES::get))
                .isEqualTo("${none} ${} ${a b} $year 2024 ${year");
    }

    @Test
    void refusesAValueThatHoldsItself() {
        assertThatThrownBy(() -> Variables.substitute("${self}", VALUES::get))
                .isInstanceOf(SkepException.class)
                .hasMessageContaining("more than 40 deep");
    }
}
