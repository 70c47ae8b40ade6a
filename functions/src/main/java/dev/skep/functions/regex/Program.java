package dev.skep.functions.regex;

import dev.skep.functions.regex.Syntax.Edge;
import dev.skep.functions.regex.Syntax.Either;
import dev.skep.functions.regex.Syntax.Group;
import dev.skep.functions.regex.Syntax.Node;
import dev.skep.functions.regex.Syntax.OneOf;
import dev.skep.functions.regex.Syntax.OneOfOrWide;
import dev.skep.functions.regex.Syntax.Repeat;
import dev.skep.functions.regex.Syntax.Sequence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression as a graph of steps over bytes, after Thompson. It runs on [PlainText].
final class Program {
    private static final int MOST_STEPS = 1000;

    enum Kind {
        /// Takes one byte of the set.
        BYTE,
        /// Takes as many bytes of the set as it can, and gives back whole characters.
        RUN,
        /// Takes as few whole characters of the set as it can.
        SHORTEST_RUN,
        /// Tries `next`, and then `other`.
        FORK,
        /// Notes the position in slot `other`.
        MARK,
        START,
        END,
        MATCH
    }

    record Step(Kind kind, boolean[] set, int next, int other) {}

    private static final boolean[] NO_SET = {};

    final Step[] steps;
    final int entry;

    private final List<Step> building = new ArrayList<>();
    private boolean repeatsGroup;
    private boolean usable = true;

    private Program(Node tree) {
        entry = compile(tree, add(Kind.MATCH, NO_SET, 0, 0), false);
        steps = building.toArray(new Step[0]);
    }

    /// Null for an expression that only the JDK's engine can run.
    static @Nullable Program of(String source) {
        Node tree = Syntax.parse(source);
        Program program = tree == null ? null : new Program(tree);
        return program != null && program.usable ? program : null;
    }

    /// If so, backtracking could take exponential time and much stack, and Java has rules of its own for the groups.
    boolean repeatsGroup() {
        return repeatsGroup;
    }

    /// Returns the step at which `node` begins, given the one that follows it.
    private int compile(Node node, int next, boolean repeated) {
        return switch (node) {
            case OneOf(BitSet bytes) -> add(Kind.BYTE, table(bytes, 0, 0), next, 0);
            case OneOfOrWide(BitSet ascii) ->
                add(Kind.BYTE, table(ascii, 0xC0, 256), add(Kind.RUN, table(new BitSet(), 0x80, 0xC0), next, 0), 0);
            case Sequence(List<Node> parts) -> {
                int first = next;
                for (Node part : parts.reversed()) {
                    first = compile(part, first, repeated);
                }
                yield first;
            }
            case Either(Node first, Node second) ->
                add(Kind.FORK, NO_SET, compile(first, next, repeated), compile(second, next, repeated));
            case Group(int number, Node body) ->
                add(
                        Kind.MARK,
                        NO_SET,
                        compile(body, add(Kind.MARK, NO_SET, next, 2 * number + 1), repeated),
                        2 * number);
            case Edge(boolean start) -> {
                // Java leaves a loop after a turn that took nothing, which only an edge can tell from going on.
                usable &= !repeated;
                yield add(start ? Kind.START : Kind.END, NO_SET, next, 0);
            }
            case Repeat repeat -> repeat(repeat, next, repeated || repeat.most() > 1);
        };
    }

    private int repeat(Repeat repeat, int next, boolean repeated) {
        Node body = repeat.body();
        boolean[] run = switch (body) {
            case OneOf(BitSet bytes) -> table(bytes, 0, 0);
            case OneOfOrWide(BitSet ascii) -> table(ascii, 0x80, 256);
            default -> null;
        };
        repeatsGroup |= run == null && (repeat.fewest() > 0 || repeat.most() != 1);
        boolean bounded = repeat.most() != Syntax.UNBOUNDED;
        usable &= (bounded ? repeat.most() : repeat.fewest()) <= MOST_STEPS;
        int first = next;
        if (bounded) {
            for (int i = repeat.fewest(); usable && i < repeat.most(); i++) {
                int more = compile(body, first, repeated);
                first = add(Kind.FORK, NO_SET, repeat.greedy() ? more : next, repeat.greedy() ? next : more);
            }
        } else if (run != null) {
            first = add(repeat.greedy() ? Kind.RUN : Kind.SHORTEST_RUN, run, next, 0);
        } else {
            first = add(Kind.FORK, NO_SET, next, next);
            building.set(first, new Step(Kind.FORK, NO_SET, compile(body, first, repeated), next));
        }
        for (int i = 0; usable && i < repeat.fewest(); i++) {
            int after = first;
            first = compile(body, after, repeated);
            if (first == after) {
                break;
            }
        }
        return first;
    }

    private int add(Kind kind, boolean[] set, int next, int other) {
        building.add(new Step(kind, set, next, other));
        usable &= building.size() <= MOST_STEPS;
        return building.size() - 1;
    }

    private static boolean[] table(BitSet members, int alsoFrom, int alsoTo) {
        boolean[] table = new boolean[256];
        members.stream().forEach(member -> table[member] = true);
        Arrays.fill(table, alsoFrom, alsoTo, true);
        return table;
    }

    /// Adds to `reached` the steps to which `index` leads without taking a byte.
    void reach(int index, boolean atStart, boolean atEnd, BitSet reached) {
        if (reached.get(index)) {
            return;
        }
        reached.set(index);
        Step step = steps[index];
        boolean passes = switch (step.kind) {
            case BYTE, MATCH -> false;
            case START -> atStart;
            case END -> atEnd;
            case RUN, SHORTEST_RUN, FORK, MARK -> true;
        };
        if (passes) {
            reach(step.next, atStart, atEnd, reached);
        }
        if (step.kind == Kind.FORK) {
            reach(step.other, atStart, atEnd, reached);
        }
    }
}
