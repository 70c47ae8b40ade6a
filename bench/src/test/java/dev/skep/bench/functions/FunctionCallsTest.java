package dev.skep.bench.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.bench.functions.FunctionCalls.Call;
import dev.skep.functions.FunctionCatalog;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FunctionCallsTest {
    @Test
    void everyFunctionHasACallOrAReason() throws IOException {
        FunctionCalls listed = FunctionCalls.load();
        Set<String> covered = new HashSet<>(listed.untimed());
        listed.calls().forEach(call -> covered.add(call.function()));
        FunctionCatalog catalog = FunctionCatalog.builtins();
        assertThat(catalog.names().stream().map(catalog::firstName).filter(name -> !covered.contains(name)))
                .as("functions that calls.txt lacks")
                .isEmpty();
    }

    @Test
    void aNameChoosesItsVariants() throws IOException {
        FunctionCalls listed = FunctionCalls.load();
        assertThat(listed.calls()).extracting(Call::name).doesNotHaveDuplicates();
        assertThat(listed.choose(List.of("/", "hex/bigint")))
                .extracting(Call::name)
                .containsExactly("/", "//decimal", "hex/bigint");
    }
}
