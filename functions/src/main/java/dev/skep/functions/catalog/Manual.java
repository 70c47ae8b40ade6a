package dev.skep.functions.catalog;

import dev.skep.core.Lists;
import dev.skep.functions.FunctionKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// Writes `docs/functions.md` from the declarations.
final class Manual {
    private static final String INTRODUCTION = """
            # Functions

            Every built-in function and operator. `SHOW FUNCTIONS` lists the names, and `DESCRIBE FUNCTION EXTENDED name`
            prints one entry. Unless an entry says otherwise, a scalar function gives NULL when an argument is NULL, and an
            aggregate skips NULLs. [Types](types.md) explains how arguments are converted. A capital letter in a signature
            stands for any one type.

            Of Hive's names, Skep lacks the sketch (`ds_*`) and geospatial (`st_*`) functions, those of Hive's own tests,
            `get_splits` and `get_llap_splits`, which need LLAP, and `windowingtablefunction`, which Hive cannot call either.
            Calling one gives an error that says so.

            This page is generated from the functions' declarations, and each example runs as a test. To add a function,
            write a method as `dev.skep.functions.row.Scalar` describes, then run the class
            `dev.skep.functions.catalog.FunctionIndex` in the project's root folder. It rewrites this page and the index of names.
            """;

    private Manual() {}

    static String generate(List<Library> libraries) {
        Map<String, Map<String, String>> sections = new TreeMap<>();
        for (Library library : libraries) {
            for (Documentation function : library.documentation()) {
                if (!FunctionIndex.isInternal(function.name())) {
                    sections.computeIfAbsent(title(library, function.kind()), _ -> new TreeMap<>())
                            .put(function.name(), row(function));
                }
            }
        }
        StringBuilder page = new StringBuilder(INTRODUCTION);
        sections.forEach((title, rows) -> {
            page.append("\n## ").append(title).append("\n\n| Function | Result | Example |\n|---|---|---|\n");
            rows.values().forEach(page::append);
        });
        return page.toString();
    }

    /// Scalar functions are grouped by their package.
    private static String title(Library library, FunctionKind kind) {
        String topic =
                kind == FunctionKind.SCALAR ? library.topic() : kind.name().toLowerCase(Locale.ROOT);
        return switch (topic) {
            case "operator" -> "Operators and conditions";

            default -> Character.toUpperCase(topic.charAt(0)) + topic.substring(1) + " functions";
        };
    }

    private static String row(Documentation function) {
        List<String> aliases =
                Lists.map(function.names().subList(1, function.names().size()), Manual::code);
        List<String> examples =
                Lists.map(function.samples(), sample -> code(sample.sql()) + " gives " + rows(sample.result()));
        List<String> cells = List.of(
                String.join("<br>", Lists.map(function.usages(), Manual::code)),
                function.text() + (aliases.isEmpty() ? "" : " Also named " + String.join(", ", aliases) + "."),
                String.join("<br>", examples));
        return "| "
                + String.join(
                        " | ", Lists.map(cells, cell -> cell.replace("|", "\\|").replace('\n', ' '))) + " |\n";
    }

    private static String rows(String result) {
        return result.isEmpty()
                ? "an empty string"
                : String.join("; ", Lists.map(result.lines().toList(), row -> code(row.replace("\t", ", "))));
    }

    private static String code(String text) {
        return text.contains("`") ? "`` " + text + " ``" : "`" + text + "`";
    }
}
