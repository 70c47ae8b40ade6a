package dev.skep.functions.regex;

import dev.skep.functions.PlainText;
import dev.skep.functions.regex.Program.Kind;
import dev.skep.functions.regex.Program.Step;
import dev.skep.functions.row.Bytes;
import java.util.Arrays;
import java.util.BitSet;

/// Finds the match that Java would find, and its groups, for a [Program] that repeats no group. It recurses at most
/// once for each step.
final class Backtracker {
    private final Program program;
    private final int[] bounds;

    /// The bytes at which a match can start, past the start of the text.
    private final boolean[] openers = new boolean[256];

    private byte[] data = {};
    private int from;
    private int to;

    /// @param bounds receives the start and end of each group, or -1
    Backtracker(Program program, int[] bounds) {
        this.program = program;
        this.bounds = bounds;
        BitSet first = new BitSet();
        program.reach(program.entry, false, false, first);
        for (int index = first.nextSetBit(0); index >= 0; index = first.nextSetBit(index + 1)) {
            Step step = program.steps[index];
            for (int i = 0; i < openers.length; i++) {
                openers[i] |= !PlainText.continuesCharacter((byte) i)
                        && (step.kind() == Kind.MATCH || (step.set().length > 0 && step.set()[i]));
            }
        }
    }

    /// Finds the first match from `earliest` on.
    boolean find(Bytes text, int earliest) {
        if (data != text.data()) { // A reference store costs a write barrier.
            data = text.data();
        }
        from = text.start();
        to = text.end();
        Arrays.fill(bounds, -1);
        for (int start = earliest; start <= to; start++) {
            start = start == from ? start : nextOpener(start);
            if (follow(program.entry, start)) {
                bounds[0] = start;
                return true;
            }
        }
        return false;
    }

    private int nextOpener(int start) {
        int position = start;
        while (position < to && !openers[data[position] & 0xFF]) {
            position++;
        }
        return position;
    }

    private boolean follow(int first, int start) {
        int position = start;
        for (int index = first; ; ) {
            Step step = program.steps[index];
            index = step.next();
            switch (step.kind()) {
                case BYTE -> {
                    if (position == to || !step.set()[data[position++] & 0xFF]) {
                        return false;
                    }
                }
                case RUN -> {
                    return followLongest(step, position);
                }
                case SHORTEST_RUN -> {
                    return followShortest(step, position);
                }
                case FORK -> {
                    if (follow(index, position)) {
                        return true;
                    }
                    index = step.other();
                }
                case MARK -> {
                    boolean matched = follow(index, position);
                    bounds[step.other()] = matched ? position : -1;
                    return matched;
                }
                case START, END -> {
                    if (position != (step.kind() == Kind.START ? from : to)) {
                        return false;
                    }
                }
                case MATCH -> {
                    bounds[1] = position;
                    return true;
                }
            }
        }
    }

    private boolean followLongest(Step run, int start) {
        boolean[] set = run.set();
        int position = start;
        while (position < to && set[data[position] & 0xFF]) {
            position++;
        }
        for (; position >= start; position--) {
            if (followsRun(run, position)) {
                return true;
            }
        }
        return false;
    }

    private boolean followShortest(Step run, int start) {
        for (int position = start; !followsRun(run, position); position++) {
            if (position == to || !run.set()[data[position] & 0xFF]) {
                return false;
            }
        }
        return true;
    }

    /// Most places fail on their first byte, which is cheaper to look at here.
    private boolean followsRun(Step run, int position) {
        if (position == to) {
            return follow(run.next(), position);
        }
        Step next = program.steps[run.next()];
        while (next.kind() == Kind.MARK) {
            next = program.steps[next.next()];
        }
        return (next.kind() != Kind.BYTE || next.set()[data[position] & 0xFF])
                && !PlainText.continuesCharacter(data[position])
                && follow(run.next(), position);
    }
}
