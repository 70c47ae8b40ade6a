package dev.skep.metastore;

import dev.skep.core.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/// Names such as `day=2024-05-01/port=a%2Fb`, which are also the folders of partitions.
public final class PartitionNames {
    /// The value of the partition that takes NULLs and empty strings.
    public static final String DEFAULT_VALUE = "__HIVE_DEFAULT_PARTITION__";

    private static final String ESCAPED = "\"#%'*/:=?\\\u007f{[]^";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private PartitionNames() {}

    /// @param values of the first keys
    public static Map<String, String> byKey(Table table, List<String> values) {
        Map<String, String> byKey = new HashMap<>();
        values.forEach(
                value -> byKey.put(table.partitionKeys().get(byKey.size()).name(), value));
        return byKey;
    }

    /// @param values of all partition keys, or of the first few
    public static String name(Table table, List<String> values) {
        return name(Lists.map(table.partitionKeys(), TableColumn::name), values);
    }

    static String name(List<String> keys, List<String> values) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < values.size(); i++) {
            escape(keys.get(i), name.append(i == 0 ? "" : "/"));
            escape(values.get(i).isEmpty() ? DEFAULT_VALUE : values.get(i), name.append('='));
        }
        return name.toString();
    }

    /// The values in a name that [#name] made.
    public static List<String> values(String name) {
        List<String> values = new ArrayList<>();
        for (String level : name.split("/", -1)) {
            values.add(unescape(level.substring(level.indexOf('=') + 1)));
        }
        return values;
    }

    public static String unescape(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            boolean escaped = text.charAt(at) == '%'
                    && at + 2 < text.length()
                    && HexFormat.isHexDigit(text.charAt(at + 1))
                    && HexFormat.isHexDigit(text.charAt(at + 2));
            plain.append(escaped ? (char) HexFormat.fromHexDigits(text, at + 1, at + 3) : text.charAt(at));
            at += escaped ? 3 : 1;
        }
        return plain.toString();
    }

    private static void escape(String text, StringBuilder out) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || ESCAPED.indexOf(c) >= 0) {
                out.append('%').append(HEX.toHexDigits((byte) c));
            } else {
                out.append(c);
            }
        }
    }
}
