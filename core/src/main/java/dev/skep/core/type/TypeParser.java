package dev.skep.core.type;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/// Reads type names as the metastore and file footers spell them, such as `map<string,decimal(7,2)>`.
public final class TypeParser {
    private static final int MAX_DEPTH = 200;

    private final String text;
    private int at;

    private TypeParser(String text) {
        this.text = text;
    }

    public static Type parse(String name) {
        TypeParser parser = new TypeParser(name);
        Type type = parser.type(0);
        parser.skipSpaces();
        if (parser.at < name.length()) {
            throw parser.unreadable();
        }
        return type;
    }

    /// The name that [#parse] reads back as `type`. Unlike `toString`, it quotes field names that hold punctuation.
    public static String spell(Type type) {
        return switch (type) {
            case ArrayType array -> "array<" + spell(array.element()) + ">";
            case MapType map -> "map<" + spell(map.key()) + "," + spell(map.value()) + ">";
            case StructType struct -> "struct<" + String.join(",", Lists.map(struct.fields(), TypeParser::spell)) + ">";
            case UnionType union ->
                "uniontype<" + String.join(",", Lists.map(union.alternatives(), TypeParser::spell)) + ">";
            case PrimitiveType _, DecimalType _, CharType _, VarcharType _ -> type.toString();
        };
    }

    private static String spell(Field field) {
        String name = field.name();
        boolean plain = !name.isEmpty()
                && name.equals(name.strip())
                && name.indexOf(':') < 0
                && name.indexOf('`') < 0
                && name.indexOf('>') < 0;
        return (plain ? name : "`" + name.replace("`", "``") + "`") + ":" + spell(field.type());
    }

    private Type type(int depth) {
        if (depth > MAX_DEPTH) {
            throw new SkepException(ErrorCode.LIMIT_EXCEEDED, "A type is nested more than " + MAX_DEPTH + " deep");
        }
        String word = word();
        return switch (word) {
            case "array", "map", "struct", "uniontype" -> nested(word, depth + 1);
            case "decimal", "numeric", "dec" -> decimal();
            case "char" -> new CharType(length());
            case "varchar" -> new VarcharType(length());
            case "integer" -> PrimitiveType.INT;
            default -> primitive(word);
        };
    }

    private Type nested(String kind, int depth) {
        expect('<');
        Type type = switch (kind) {
            case "array" -> new ArrayType(type(depth));
            case "map" -> {
                Type key = type(depth);
                expect(',');
                yield new MapType(key, type(depth));
            }
            case "struct" -> new StructType(members(() -> new Field(fieldName(), type(depth))));
            default -> new UnionType(members(() -> type(depth)));
        };
        expect('>');
        return type;
    }

    private <T> List<T> members(Supplier<T> member) {
        List<T> members = new ArrayList<>();
        skipSpaces();
        if (!text.startsWith(">", at)) {
            do {
                members.add(member.get());
            } while (accept(','));
        }
        return members;
    }

    private String fieldName() {
        String name = accept('`') ? restOfQuotedName() : upTo(':').strip();
        expect(':');
        return name;
    }

    private String restOfQuotedName() {
        StringBuilder name = new StringBuilder(upTo('`'));
        while (text.startsWith("``", at)) {
            at += 2;
            name.append('`').append(upTo('`'));
        }
        at++;
        return name.toString();
    }

    private String upTo(char end) {
        int start = at;
        at = text.indexOf(end, start);
        if (at < 0) {
            throw unreadable();
        }
        return text.substring(start, at);
    }

    private Type decimal() {
        if (!accept('(')) {
            return new DecimalType(10, 0);
        }
        int precision = number();
        int scale = accept(',') ? number() : 0;
        expect(')');
        return new DecimalType(precision, scale);
    }

    private Type primitive(String name) {
        for (PrimitiveType type : PrimitiveType.values()) {
            if (type.toString().equals(name)) {
                return type;
            }
        }
        throw unreadable();
    }

    private int length() {
        expect('(');
        int length = number();
        expect(')');
        return length;
    }

    private int number() {
        try {
            return Integer.parseInt(word());
        } catch (NumberFormatException e) {
            throw unreadable().causedBy(e);
        }
    }

    /// All up to the next punctuation, since `timestamp with local time zone` has spaces.
    private String word() {
        int start = at;
        while (at < text.length() && "<>(),:".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at).strip().toLowerCase(Locale.ROOT);
    }

    private boolean accept(char sign) {
        skipSpaces();
        boolean found = at < text.length() && text.charAt(at) == sign;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char sign) {
        if (!accept(sign)) {
            throw unreadable();
        }
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private SkepException unreadable() {
        return new SkepException(ErrorCode.INVALID_STATEMENT, "'" + text + "' is not the name of a type");
    }
}
