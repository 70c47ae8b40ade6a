package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The most frequent runs of words.
@Declare(
        name = "ngrams",
        usage = "ngrams(words, n, k[, precision])",
        doc =
                "The `k` most frequent runs of `n` words in arrays of words, or in what `sentences` gives. Counts are exact up to 100,000 distinct runs, or `2 * k * precision` if that is more; past that, rare runs are forgotten.")
@Declare(
        name = "context_ngrams",
        usage = "context_ngrams(words, context, k[, precision])",
        doc = "As `ngrams`, for the words that stand in place of the NULLs of the array `context`.")
@Example(
        sql = "SELECT ngrams(sentences('A rose is a rose.'), 1, 1)",
        result = "[{\"ngram\":[\"rose\"],\"estfrequency\":2.0}]")
@Example(
        sql = "SELECT context_ngrams(array('to', 'be', 'or'), array('to', NULL), 5)",
        result = "[{\"ngram\":[\"be\"],\"estfrequency\":1.0}]")
public final class Ngrams implements AggregateFunction {
    private static final Type WORDS = new ArrayType(PrimitiveType.STRING);
    private static final long LEAST_CAPACITY = 100_000;
    private static final long USUAL_PRECISION = 20;

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(3, 4);
        List<Type> parameters = new ArrayList<>(call.types());
        if (isWords(call.type(0))) {
            parameters.set(0, WORDS);
        } else if (call.type(0) instanceof ArrayType(Type sentence) && isWords(sentence)) {
            parameters.set(0, new ArrayType(WORDS));
        } else {
            throw call.wrongArguments("It takes an array of strings, or an array of such arrays.");
        }
        boolean hasContext = call.name().equals("context_ngrams");
        if (hasContext
                && !(call.constant(1) instanceof List<?> context
                        && Lists.any(context, Objects::isNull)
                        && Lists.all(context, word -> word == null || word instanceof String))) {
            throw call.wrongArguments("The context is an array of words, with a NULL for each word to find.");
        }
        for (int i = hasContext ? 2 : 1; i < call.arity(); i++) {
            long number = call.constant(i, Long.class, "a whole number");
            if (number < 1 || number > Integer.MAX_VALUE) {
                throw call.wrongArguments("Argument " + (i + 1) + " must be a positive INT.");
            }
        }
        Type run = new StructType(List.of(new Field("ngram", WORDS), new Field("estfrequency", PrimitiveType.DOUBLE)));
        return call.bound(new ArrayType(run), parameters);
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        Map<Integer, Object> constants = function.constants();
        Object shape = Objects.requireNonNull(constants.get(1));
        List<?> context = shape instanceof List<?> words ? words : Collections.nCopies(((Long) shape).intValue(), null);
        long wanted = (Long) Objects.requireNonNull(constants.get(2));
        long capacity = Math.max(LEAST_CAPACITY, 2 * wanted * (Long) constants.getOrDefault(3, USUAL_PRECISION));
        return new Summaries(function.resultType(), () -> new Counts(context, wanted, capacity));
    }

    private static boolean isWords(Type type) {
        return type instanceof ArrayType(Type element) && Types.isText(element);
    }

    private static final class Counts implements Summary {
        private final List<?> context;
        private final long wanted;
        private final long capacity;
        private final Map<List<String>, Long> counts = new HashMap<>();
        private long bytes;

        Counts(List<?> context, long wanted, long capacity) {
            this.context = context;
            this.wanted = wanted;
            this.capacity = capacity;
        }

        @Override
        public void add(FlatVector values, int row) {
            ArrayVector arrays = (ArrayVector) values;
            int start = arrays.starts()[row];
            if (arrays.elements() instanceof BytesVector texts) {
                @Nullable String[] words = new String[arrays.length(row)];
                Arrays.setAll(words, i -> texts.isNull(start + i) ? null : texts.string(start + i));
                for (int first = 0; first <= words.length - context.size(); first++) {
                    countRun(words, first);
                }
                return;
            }
            for (int sentence = start; sentence < arrays.ends()[row]; sentence++) {
                if (!arrays.elements().isNull(sentence)) {
                    add(arrays.elements(), sentence);
                }
            }
        }

        private void countRun(@Nullable String[] words, int first) {
            List<String> run = new ArrayList<>();
            for (int i = 0; i < context.size(); i++) {
                String word = words[first + i];
                if (word == null || (context.get(i) != null && !word.equals(context.get(i)))) {
                    return;
                } else if (context.get(i) == null) {
                    run.add(word);
                }
            }
            count(run, 1);
        }

        private void count(List<String> run, long times) {
            if (counts.merge(run, times, Long::sum) == times) {
                bytes += 96;
                run.forEach(word -> bytes += 48 + word.length());
            }
            if (counts.size() > capacity) {
                List<Map.Entry<List<String>, Long>> kept = mostFrequent(capacity / 2);
                counts.clear();
                bytes = 0;
                kept.forEach(entry -> count(entry.getKey(), entry.getValue()));
            }
        }

        private List<Map.Entry<List<String>, Long>> mostFrequent(long limit) {
            return counts.entrySet().stream()
                    .sorted(Map.Entry.<List<String>, Long>comparingByValue()
                            .reversed()
                            .thenComparing(entry -> entry.getKey().toArray(new String[0]), Arrays::compare))
                    .limit(limit)
                    .toList();
        }

        @Override
        public void merge(ByteBuffer other) {
            while (other.hasRemaining()) {
                long times = other.getLong();
                List<String> run = new ArrayList<>();
                for (int left = other.getInt(); left > 0; left--) {
                    byte[] word = new byte[other.getInt()];
                    other.get(word);
                    run.add(new String(word, StandardCharsets.UTF_8));
                }
                count(run, times);
            }
        }

        @Override
        public byte[] toBytes() {
            java.io.ByteArrayOutputStream out = new java.io.ByteArrayOutputStream();
            counts.forEach((run, times) -> {
                out.writeBytes(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                        .putLong(times)
                        .putInt(run.size())
                        .array());
                for (String word : run) {
                    byte[] text = word.getBytes(StandardCharsets.UTF_8);
                    out.writeBytes(ByteBuffer.allocate(Integer.BYTES + text.length)
                            .putInt(text.length)
                            .put(text)
                            .array());
                }
            });
            return out.toByteArray();
        }

        @Override
        public @Nullable Object result() {
            return counts.isEmpty()
                    ? null
                    : Lists.map(
                            mostFrequent(wanted),
                            entry -> List.of(entry.getKey(), entry.getValue().doubleValue()));
        }

        @Override
        public long retainedBytes() {
            return 128 + bytes;
        }
    }
}
