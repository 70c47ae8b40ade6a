package dev.skep.functions.regex;

import dev.skep.functions.regex.Program.Kind;
import dev.skep.functions.regex.Program.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Tells whether a [Program] matches anywhere, with one table look-up for each byte. A state is a set of steps, and is
/// made when the text first leads to it.
final class Automaton {
    private static final int MOST_STATES = 1024;
    private static final int UNKNOWN = 0;
    private static final int MATCHED = -1;
    private static final int HOPELESS = -2;
    private static final int FIRST_STATE = 256;

    private final Program program;
    private final List<BitSet> states = new ArrayList<>();
    private final Map<BitSet, Integer> numbers = new HashMap<>();
    private final BitSet matchesAtEnd = new BitSet();

    /// A state is known by where its 256 moves start. None starts at [#UNKNOWN].
    private int[] moves = new int[4 * 256];

    Automaton(Program program) {
        this.program = program;
        BitSet first = new BitSet();
        program.reach(program.entry, true, false, first);
        states.add(new BitSet());
        add(first);
    }

    /// Whether the expression has turned out to need too many states. [#matches] must not be called after that.
    boolean isFull() {
        return states.size() > MOST_STATES;
    }

    /// For text that is not empty. The answer means nothing if the automaton [#isFull] afterwards.
    boolean matches(byte[] data, int from, int to) {
        int state = FIRST_STATE;
        int[] table = moves;
        for (int position = from; position < to; position++) {
            int next = table[state + (data[position] & 0xFF)];
            if (next <= UNKNOWN) {
                next = next == UNKNOWN ? learn(state, data[position] & 0xFF) : next;
                if (next < 0) {
                    return next == MATCHED;
                }
                table = moves;
            }
            state = next;
        }
        return matchesAtEnd.get(state >> 8);
    }

    private int learn(int state, int oneByte) {
        BitSet from = states.get(state >> 8);
        BitSet to = new BitSet();
        program.reach(program.entry, false, false, to);
        for (int index = from.nextSetBit(0); index >= 0; index = from.nextSetBit(index + 1)) {
            Step step = program.steps[index];
            if (step.set().length > 0 && step.set()[oneByte]) {
                program.reach(step.kind() == Kind.BYTE ? step.next() : index, false, false, to);
            }
        }
        int next;
        if (hasMatch(from) || hasMatch(to)) {
            next = MATCHED;
        } else if (to.stream().noneMatch(this::leadsOn)) {
            next = HOPELESS;
        } else {
            Integer known = numbers.get(to);
            next = known != null ? known : add(to);
        }
        moves[state + oneByte] = next;
        return isFull() ? HOPELESS : next;
    }

    private boolean leadsOn(int index) {
        return program.steps[index].set().length > 0 || program.steps[index].kind() == Kind.END;
    }

    private int add(BitSet steps) {
        int state = states.size() << 8;
        BitSet atEnd = new BitSet();
        steps.stream().forEach(index -> program.reach(index, false, true, atEnd));
        matchesAtEnd.set(states.size(), hasMatch(atEnd));
        states.add(steps);
        numbers.put(steps, state);
        if (state == moves.length) {
            moves = Arrays.copyOf(moves, 2 * state);
        }
        return state;
    }

    /// A program is built from its end, so the match is step 0.
    private static boolean hasMatch(BitSet steps) {
        return steps.get(0);
    }
}
