package dev.skep.bench.functions;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The calls to time, and the functions that are left out, as `calls.txt` lists them.
///
/// @param untimed the functions for which the file gives a reason in place of a call
record FunctionCalls(List<Call> calls, Set<String> untimed) {
    /// @param name the function's name, and after a slash the variant's
    record Call(String name, String hiveSql, @Nullable String duckDbSql) {
        String function() {
            int slash = name.indexOf('/', 1);
            return slash < 0 ? name : name.substring(0, slash);
        }

        BenchQuery query() {
            return new BenchQuery(name, hiveSql, Objects.requireNonNullElse(duckDbSql, ""));
        }
    }

    static FunctionCalls load() {
        List<Call> calls = new ArrayList<>();
        Set<String> untimed = new HashSet<>();
        String query = "";
        for (String line :
                Texts.resource(FunctionCalls.class, "calls.txt").lines().toList()) {
            String[] parts = line.split(" ; ", -1);
            if (line.startsWith("SELECT ")) {
                query = line;
            } else if (line.startsWith("! ")) {
                untimed.addAll(List.of(parts[0].substring(2).split(" ", -1)));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                String duckDb = parts.length < 3 ? null : query.replace("?", parts[parts[2].equals("=") ? 1 : 2]);
                calls.add(new Call(parts[0], query.replace("?", parts[1]), duckDb));
            }
        }
        return new FunctionCalls(calls, untimed);
    }

    /// The calls with these names, and all variants of the functions with these names; every call if there are none.
    List<Call> choose(List<String> names) {
        for (String name : names) {
            if (calls.stream()
                    .noneMatch(call -> call.name.equals(name) || call.function().equals(name))) {
                throw new IllegalArgumentException("There is no call of a function named " + name);
            }
        }
        return calls.stream()
                .filter(call -> names.isEmpty() || names.contains(call.name) || names.contains(call.function()))
                .toList();
    }
}
