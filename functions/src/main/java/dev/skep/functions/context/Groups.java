package dev.skep.functions.context;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// The operating system's groups of the session's user. Like Hadoop, it asks `id`, which knows of directory services.
public final class Groups {
    private final List<String> names;

    public Groups(BoundFunction function, Environment environment) {
        ProcessBuilder id = new ProcessBuilder("id", "-Gn", "--", environment.user())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        try (InputStream output = id.start().getInputStream()) {
            String line = new String(output.readAllBytes(), StandardCharsets.UTF_8).strip();
            names = line.isEmpty() ? List.of() : List.of(line.split(" ", -1));
        } catch (IOException e) {
            throw new SkepException(
                            ErrorCode.SCRIPT_NOT_STARTED, "Cannot ask 'id' for the user's groups: " + e.getMessage())
                    .causedBy(e);
        }
    }

    @Scalar(
            name = "current_groups",
            returns = "array<string>",
            doc = "The operating system's groups of the session's user.")
    @Example(sql = "size(current_groups()) >= 0", result = "true")
    public static void current(@State Groups groups, ArrayBuilder out) {
        Values.append(new ArrayType(PrimitiveType.STRING), out, groups.names);
    }
}
