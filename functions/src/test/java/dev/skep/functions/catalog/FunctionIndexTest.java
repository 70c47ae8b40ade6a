package dev.skep.functions.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.functions.FunctionCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FunctionIndexTest {
    private static final Path SOURCES = Path.of("src/main/java");

    @Test
    void theManualIsCurrent() throws IOException {
        assertThat(Files.readAllLines(Path.of("../docs/functions.md")))
                .as("the page, which FunctionIndex.main rewrites")
                .containsExactlyInAnyOrderElementsOf(
                        Manual.generate(Library.readAll(SOURCES)).lines().toList());
    }

    @Test
    void listsEveryDeclaration() throws IOException {
        assertThat(FunctionIndex.storedText().lines())
                .as("the index, which FunctionIndex.main rewrites")
                .containsExactlyInAnyOrderElementsOf(
                        FunctionIndex.generate(Library.readAll(SOURCES)).lines().toList());
    }

    @Test
    void everyFunctionHasTextAndAnExample() {
        FunctionCatalog catalog = FunctionCatalog.builtins();
        assertThat(catalog.names()).allSatisfy(name -> {
            Documentation documentation = catalog.documentation(name).orElseThrow();
            assertThat(documentation.text()).as(name).isNotBlank();
            assertThat(documentation.samples()).as(name).isNotEmpty();
        });
    }
}
