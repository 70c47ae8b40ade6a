package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Environment;
import dev.skep.functions.FunctionCatalog;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Runs the example of every function.
class FunctionExamplesTest {
    @TestFactory
    Stream<DynamicTest> examples(@TempDir Path home) {
        FunctionCatalog catalog = FunctionCatalog.builtins();
        Skep skep = Skep.open(home, Map.of(Environment.TIME_ZONE.key(), "UTC"));
        Session session = skep.openSession();
        return catalog.names().stream()
                .filter(name -> catalog.firstName(name).equals(name))
                .flatMap(name -> catalog.documentation(name).orElseThrow().samples().stream())
                .map(sample -> DynamicTest.dynamicTest(
                        sample.sql(),
                        () -> assertThat(String.join("\n", TextResult.of(session, sample.query())))
                                .as(sample.sql())
                                .isEqualTo(sample.result())))
                .onClose(session::close)
                .onClose(skep::close);
    }
}
