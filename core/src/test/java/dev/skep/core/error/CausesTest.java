package dev.skep.core.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CausesTest {
    @Test
    void saysEachReasonOnceWithoutWhatFollowsIt() {
        IOException refused = new IOException("Refused\n\tat Server.run", new EOFException());
        assertThat(Causes.describe(new IOException("Cannot list: Refused", refused)))
                .isEqualTo("Cannot list: Refused: EOFException");
    }

    @Test
    void endsInACircle() {
        IOException first = new IOException("first");
        first.initCause(new IOException("second", first));
        assertThat(Causes.describe(first)).isEqualTo("first: second");
    }
}
