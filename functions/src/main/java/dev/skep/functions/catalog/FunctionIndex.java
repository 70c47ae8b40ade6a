package dev.skep.functions.catalog;

import dev.skep.functions.FunctionKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Tells which class declares each name, so that a query loads only the functions that it calls.
///
/// The index is a resource with one line for each name. A test keeps it current; [#main] rewrites it.
public final class FunctionIndex {
    private static final String RESOURCE = "functions.index";
    private static final String PACKAGE = "dev.skep.functions.";
    private static final String METHOD = "METHOD";

    /// @param isMethod whether it is declared by static methods of the class, not by the class itself
    public record Entry(String firstName, FunctionKind kind, boolean isMethod, String className) {}

    private final Map<String, String> lines = new HashMap<>();

    private FunctionIndex(String text) {
        for (String line : text.split("\n", -1)) {
            if (!line.isEmpty()) {
                lines.put(line.substring(0, line.indexOf(' ')), line);
            }
        }
    }

    public static FunctionIndex load() {
        return new FunctionIndex(storedText());
    }

    /// Whether only the planner calls the function, which users therefore are not shown.
    public static boolean isInternal(String name) {
        return name.startsWith("$") && !name.equals("$sum0");
    }

    public Set<String> names() {
        return new TreeSet<>(lines.keySet());
    }

    public @Nullable Entry find(String name) {
        String line = lines.get(name.toLowerCase(Locale.ROOT));
        if (line == null) {
            return null;
        }
        String[] fields = line.split(" ", -1);
        boolean isMethod = fields[2].equals(METHOD);
        FunctionKind kind = isMethod ? FunctionKind.SCALAR : FunctionKind.valueOf(fields[2]);
        return new Entry(fields[1], kind, isMethod, PACKAGE + fields[3]);
    }

    /// Rewrites the index and the manual's page from the compiled classes. Run it in the project's root folder.
    public static void main(String[] arguments) throws IOException {
        Path sources = Path.of("functions/src/main");
        List<Library> libraries = Library.readAll(sources.resolve("java"));
        Files.writeString(sources.resolve("resources/dev/skep/functions/catalog/" + RESOURCE), generate(libraries));
        Files.writeString(Path.of("docs/functions.md"), Manual.generate(libraries));
    }

    static String storedText() {
        return new String(Library.resource(RESOURCE), StandardCharsets.UTF_8);
    }

    static String generate(List<Library> libraries) {
        Map<String, String> generated = new TreeMap<>();
        libraries.forEach(library -> addLines(library, generated));
        return String.join("\n", generated.values()) + "\n";
    }

    private static void addLines(Library library, Map<String, String> generated) {
        for (Documentation function : library.documentation()) {
            boolean isMethod =
                    library.methods().stream().anyMatch(method -> method.name().equals(function.name()));
            String kind = isMethod ? METHOD : function.kind().name();
            for (String name : function.names()) {
                String line = String.join(
                        " ", name, function.name(), kind, library.className().substring(PACKAGE.length()));
                String earlier = generated.put(name, line);
                if (earlier != null) {
                    throw new IllegalStateException("Declared twice: " + earlier + " and " + line);
                }
            }
        }
    }
}
