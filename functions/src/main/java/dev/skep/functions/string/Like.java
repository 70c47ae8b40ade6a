package dev.skep.functions.string;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.Operand;
import dev.skep.functions.VectorFunction;
import java.util.Arrays;

/// `LIKE`. Where a constant pattern has a literal in the middle and the strings lie one after another, it searches
/// all of them for that literal in one pass, and tries the whole pattern only on those that hold it.
@Declare(
        name = "like",
        usage = "text LIKE pattern",
        doc =
                "Whether all of `text` fits, where `%` is any text and `_` any one character. A backslash before either makes it plain.")
@Example(sql = "'harbour' LIKE 'h_r%'", result = "true")
public final class Like implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(2, 2);
        if (Types.isNested(call.type(0)) || Types.isNested(call.type(1))) {
            throw call.wrongArguments("LIKE takes strings.");
        }
        return call.bound(PrimitiveType.BOOLEAN, PrimitiveType.STRING, PrimitiveType.STRING);
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        return new Matching();
    }

    private static final class Matching implements Kernel {
        private String lastText = "";
        private LikePattern last = new LikePattern("");

        @Override
        public Vector apply(Vector[] arguments, int size, Scratch scratch) {
            BytesVector texts = (BytesVector) arguments[0].flatten(scratch);
            Operand patterns = Operand.of(arguments[1], scratch);
            long[] out = scratch.longs(size);
            if (!patterns.isConstant()) {
                for (int i = 0; i < size; i++) {
                    out[i] = match(pattern(patterns, i), texts, i);
                }
            } else if (pattern(patterns, 0).innerLiteral() instanceof Needle literal && lieInOrder(texts, size)) {
                matchHolders(last, literal, texts, size, out);
            } else {
                matchAll(last, texts, size, out);
            }
            return new LongVector(size, out, Slots.either(texts.nulls(), patterns.nulls(), size, scratch), 1);
        }

        private LikePattern pattern(Operand patterns, int row) {
            String text = ((BytesVector) patterns.vector()).string(row);
            if (!text.equals(lastText)) {
                lastText = text;
                last = new LikePattern(text);
            }
            return last;
        }
    }

    /// Whether each string starts after the one before it ends, with little between them.
    private static boolean lieInOrder(BytesVector texts, int size) {
        int[] starts = texts.starts();
        int[] ends = texts.ends();
        int signs = 0;
        int gaps = 0;
        for (int i = 1; i < size; i++) {
            signs |= starts[i] - ends[i - 1];
            gaps += starts[i] - ends[i - 1];
        }
        return signs >= 0 && gaps <= (ends[size - 1] - starts[0]) / 2;
    }

    private static void matchHolders(LikePattern pattern, Needle literal, BytesVector texts, int size, long[] out) {
        Arrays.fill(out, 0, size, 0);
        int[] ends = texts.ends();
        for (int row = 0; row < size; row++) {
            int found = literal.find(texts.data(), texts.starts()[row], ends[size - 1]);
            if (found < 0) {
                return;
            }
            while (ends[row] <= found) {
                row++;
            }
            out[row] = match(pattern, texts, row);
        }
    }

    private static void matchAll(LikePattern pattern, BytesVector texts, int size, long[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = match(pattern, texts, i);
        }
    }

    private static long match(LikePattern pattern, BytesVector texts, int row) {
        return pattern.matches(texts.data(), texts.starts()[row], texts.ends()[row]) ? 1 : 0;
    }
}
