package org.apache.hadoop.hive.common;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/// Takes the place of Hive's class of this name, which most of hive-exec initializes.
///
/// That one opens the private fields of `URI`, which takes `--add-opens`: a flag that would cost every start its
/// ahead-of-time class linking, and that programs which embed Skep do not have. It only saves memory, by sharing
/// equal strings, so each method here returns its argument.
public final class StringInternUtils {
    private StringInternUtils() {}

    public static URI internStringsInUri(URI uri) {
        return uri;
    }

    public static Path internUriStringsInPath(Path path) {
        return path;
    }

    public static Path[] internUriStringsInPathArray(Path[] paths) {
        return paths;
    }

    public static List<String> internStringsInList(List<String> list) {
        return list;
    }

    public static String[] internStringsInArray(String[] strings) {
        return strings;
    }

    public static <K> Map<K, String> internValuesInMap(Map<K, String> map) {
        return map;
    }

    public static String internIfNotNull(String text) {
        return text;
    }
}
