package dev.skep.bench.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.bench.data.BenchQuery;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TpchTest {
    @Test
    void noQueryRepeatsInFourRounds() {
        List<String> texts = IntStream.range(0, 4)
                .boxed()
                .flatMap(round -> new Tpch().queries(1, round).stream())
                .map(BenchQuery::hiveSql)
                .toList();
        assertThat(texts).hasSize(4 * 22).doesNotHaveDuplicates().noneMatch(sql -> sql.contains("{"));
    }
}
