package dev.skep.functions.document;

import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.string.Needle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Several paths into one document, which is read once. The optimizer calls it for `get_json_object`s that share one.
public final class JsonPaths {
    private final JsonPath[] paths;
    private final @Nullable Needle[] firstNames;
    private final int[] starts;
    private final PlainJsonScanner scanner = new PlainJsonScanner();

    /// @param lines a path in each
    public JsonPaths(String lines) {
        paths = lines.lines().map(JsonPath::new).toArray(JsonPath[]::new);
        firstNames = Arrays.stream(paths).map(JsonPath::firstName).toArray(Needle[]::new);
        starts = new int[paths.length];
    }

    @Scalar(
            name = "$json_paths",
            returns = "array<string>",
            doc = "What `get_json_object` gives for each line of `paths`.")
    public static void getAll(Bytes json, @Parsed JsonPaths paths, ArrayBuilder out) {
        BytesBuilder values = (BytesBuilder) out.elements();
        int start = paths.scanner.open(json);
        boolean plain = paths.scanner.at(start) == '{'
                && paths.scanner.findMembers(start, paths.firstNames, paths.starts) != PlainJsonScanner.DOUBT;
        for (int i = 0; i < paths.paths.length; i++) {
            int before = values.size();
            if (!plain || paths.firstNames[i] == null) {
                JsonPath.get(json, paths.paths[i], values);
            } else if (paths.starts[i] >= 0) {
                paths.paths[i].appendFrom(json, paths.starts[i], 1, values);
            }
            if (values.size() == before) {
                values.appendNull();
            }
        }
        out.endArray();
    }
}
