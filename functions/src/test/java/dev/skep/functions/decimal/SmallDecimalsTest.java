package dev.skep.functions.decimal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SmallDecimalsTest {
    @Test
    void roundsAsBigDecimalDoesAroundHalvesAndWholes() {
        Random random = new Random(1);
        List<RoundingMode> modes = List.of(
                RoundingMode.HALF_UP,
                RoundingMode.HALF_EVEN,
                RoundingMode.FLOOR,
                RoundingMode.CEILING,
                RoundingMode.DOWN);
        for (int i = 0; i < 20_000; i++) {
            int digits = random.nextInt(1, 15);
            long half = Decimals.powerOfTen(digits) / 2;
            long value = (random.nextLong() >> random.nextInt(13, 64)) / half * half + random.nextInt(-1, 2);
            RoundingMode mode = modes.get(i % modes.size());
            LongVector rounded =
                    SmallDecimals.round(new LongVector(1, new long[] {value}, null), digits, mode, 18, new Scratch());
            assertThat(Objects.requireNonNull(rounded).values()[0])
                    .isEqualTo(
                            BigDecimal.valueOf(value, digits).setScale(0, mode).longValueExact());
        }
    }
}
