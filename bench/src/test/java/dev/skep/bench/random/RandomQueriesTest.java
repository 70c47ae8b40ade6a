package dev.skep.bench.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomQueriesTest {
    @Test
    void skepAgreesWithDuckDbAndWithItself(@TempDir Path folder) throws SQLException {
        List<String> differences = new ArrayList<>();
        RandomQueries.Totals totals = RandomQueries.run(0, 300, folder, differences::add);
        assertThat(differences).isEmpty();
        assertThat(totals.withoutDuckDb()).isLessThan(totals.queries() / 5);
    }
}
