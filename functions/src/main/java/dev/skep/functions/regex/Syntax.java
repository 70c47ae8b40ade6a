package dev.skep.functions.regex;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the common part of `java.util.regex` syntax into a tree over bytes. The JDK has accepted the text already.
final class Syntax {
    static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final int LONGEST = 1000;

    sealed interface Node {}

    /// One byte out of a set.
    record OneOf(BitSet bytes) implements Node {}

    /// One of some ASCII characters, or any character beyond ASCII.
    record OneOfOrWide(BitSet ascii) implements Node {}

    record Sequence(List<Node> parts) implements Node {}

    record Either(Node first, Node second) implements Node {}

    record Group(int number, Node body) implements Node {}

    record Repeat(Node body, int fewest, int most, boolean greedy) implements Node {}

    record Edge(boolean start) implements Node {}

    private final String source;
    private final boolean anyCase;
    private int position;
    private int groups;
    private boolean understood = true;

    private Syntax(String source) {
        this.source = source;
        anyCase = skip("(?i)");
    }

    /// Null if the expression has look-around, back references, word boundaries or other rare syntax.
    static @Nullable Node parse(String source) {
        if (source.length() > LONGEST) {
            return null;
        }
        Syntax syntax = new Syntax(source);
        Node tree = syntax.alternatives();
        return syntax.understood && syntax.position == source.length() ? tree : null;
    }

    private Node alternatives() {
        List<Node> parts = new ArrayList<>();
        while (understood && position < source.length() && peek() != '|' && peek() != ')') {
            parts.add(repeated(atom()));
        }
        Node first = parts.size() == 1 ? parts.getFirst() : new Sequence(parts);
        return understood && skip("|") ? new Either(first, alternatives()) : first;
    }

    private Node repeated(Node body) {
        if (!understood) {
            // A brace may then be anything, as in \p{L}.
            return body;
        } else if (skip("*")) {
            return new Repeat(body, 0, UNBOUNDED, !skip("?"));
        } else if (skip("+")) {
            return new Repeat(body, 1, UNBOUNDED, !skip("?"));
        } else if (skip("?")) {
            return new Repeat(body, 0, 1, !skip("?"));
        } else if (skip("{")) {
            int fewest = number();
            int most = !skip(",") ? fewest : peek() == '}' ? UNBOUNDED : number();
            understood &= skip("}");
            return new Repeat(body, fewest, most, !skip("?"));
        }
        return body;
    }

    private int number() {
        int start = position;
        while (peek() >= '0' && peek() <= '9') {
            position++;
        }
        return Integer.parseInt(source, start, position, 10);
    }

    private Node atom() {
        int character = next();
        return switch (character) {
            case '^', '$' -> new Edge(character == '^');
            case '.' -> complement(new BitSet());
            case '[' -> characterClass();
            case '(' -> group();
            case '\\' -> escape();
            default -> {
                understood &= "*+?{".indexOf(character) < 0;
                yield literal(character);
            }
        };
    }

    private Node group() {
        int number = skip("?:") ? 0 : ++groups;
        Node body = alternatives();
        understood &= skip(")");
        return number == 0 ? body : new Group(number, body);
    }

    private Node escape() {
        int character = next();
        return switch (character) {
            case 'd' -> new OneOf(ranges("09"));
            case 'w' -> new OneOf(ranges("09azAZ__"));
            case 's' -> new OneOf(ranges("\t\r  "));
            case 'D' -> complement(ranges("09"));
            case 'W' -> complement(ranges("09azAZ__"));
            case 'S' -> complement(ranges("\t\r  "));
            case 't' -> literal('\t');
            case 'n' -> literal('\n');
            case 'r' -> literal('\r');
            default -> {
                understood &= !Character.isLetterOrDigit(character);
                yield literal(character);
            }
        };
    }

    private Node characterClass() {
        boolean negated = skip("^");
        BitSet members = new BitSet();
        do {
            int first = next();
            understood &= first != '[' && first != ']' && !(first == '&' && peek() == '&');
            boolean range = peek() == '-' && !source.startsWith("-]", position);
            if (first != '\\' && range && skip("-")) {
                int last = next();
                understood &= last < 128 && last != '\\' && last != '[';
                members.set(first, Math.max(first, last) + 1);
            } else if ((first == '\\' ? escape() : literal(first)) instanceof OneOf(BitSet bytes)) {
                understood &= first != '\\' || peek() != '-' || source.startsWith("-]", position);
                members.or(bytes);
            } else {
                understood = false;
            }
        } while (understood && !skip("]"));
        return negated ? complement(withOtherCase(members)) : new OneOf(withOtherCase(members));
    }

    private Node literal(int character) {
        understood &= character < Character.MIN_SURROGATE;
        List<Node> parts = new ArrayList<>();
        for (byte part : Character.toString(character).getBytes(StandardCharsets.UTF_8)) {
            BitSet only = new BitSet();
            only.set(part & 0xFF);
            parts.add(new OneOf(withOtherCase(only)));
        }
        return parts.size() == 1 ? parts.getFirst() : new Sequence(parts);
    }

    /// Java's `(?i)` affects only ASCII letters.
    private BitSet withOtherCase(BitSet members) {
        for (int lower = 'a'; anyCase && lower <= 'z'; lower++) {
            if (members.get(lower) || members.get(lower - ' ')) {
                members.set(lower);
                members.set(lower - ' ');
            }
        }
        return members;
    }

    private static Node complement(BitSet ascii) {
        ascii.flip(0, 128);
        return new OneOfOrWide(ascii);
    }

    private static BitSet ranges(String firstsAndLasts) {
        BitSet members = new BitSet();
        for (int i = 0; i < firstsAndLasts.length(); i += 2) {
            members.set(firstsAndLasts.charAt(i), firstsAndLasts.charAt(i + 1) + 1);
        }
        return members;
    }

    private int peek() {
        return position < source.length() ? source.charAt(position) : -1;
    }

    private int next() {
        understood &= position < source.length();
        return position < source.length() ? source.charAt(position++) : 0;
    }

    private boolean skip(String text) {
        boolean found = source.startsWith(text, position);
        position += found ? text.length() : 0;
        return found;
    }
}
