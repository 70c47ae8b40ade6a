package dev.skep.formats.orc.write;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.encoding.Dictionary;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/// Writes text and BINARY. A stripe's first values show whether a dictionary pays.
final class TextWriter extends ColumnWriter {
    private static final int TRIAL_VALUES = 10_000;

    private final StreamWriter bytes = new StreamWriter(Kind.DATA, options);
    private final IntegerEncoder lengths = new IntegerEncoder(Kind.LENGTH, false, options);
    private final IntegerEncoder codes = new IntegerEncoder(Kind.DATA, false, options);

    /// Null once the values are stored as they are.
    private @Nullable Dictionary dictionary = new Dictionary();

    /// The codes so far, until that is decided.
    private int @Nullable [] trial = {};

    private int trialSize;

    TextWriter(Type type, WriteOptions options) {
        super(type, options);
        if (type == PrimitiveType.BINARY) {
            decide();
        }
    }

    @Override
    void writeValues(FlatVector values, Scratch scratch) {
        BytesVector texts = (BytesVector) values;
        int count = texts.size();
        long[] sizes = lengthsOf(texts, scratch);
        statistics.addToSum(sizes, count);
        if (dictionary == null) {
            if (type != PrimitiveType.BINARY) {
                statistics.widen(texts);
            }
            writeDirect(texts, sizes, bytes);
            return;
        }
        int[] found = scratch.ints(count);
        statistics.widen(dictionary.encode(texts, found));
        if (trial == null) {
            writeCodes(found, count, scratch);
            return;
        }
        trial = trial.length < trialSize + count ? Arrays.copyOf(trial, 2 * trialSize + count) : trial;
        System.arraycopy(found, 0, trial, trialSize, count);
        trialSize += count;
        if (trialSize >= TRIAL_VALUES) {
            decide();
        }
    }

    @Override
    void endGroup() {
        decide();
        super.endGroup();
    }

    @Override
    List<StreamWriter> finish() {
        if (dictionary == null) {
            return super.finish();
        }
        StreamWriter entries = new StreamWriter(Kind.DICTIONARY_DATA, options);
        BytesVector texts = dictionary.texts();
        writeDirect(texts, lengthsOf(texts, Scratch.HEAP), entries);
        entries.finish();
        lengths.finish();
        return Lists.concat(super.finish(), List.of(lengths, entries));
    }

    @Override
    ColumnEncoding.Builder encoding() {
        return dictionary == null
                ? super.encoding()
                : ColumnEncoding.newBuilder()
                        .setKind(ColumnEncoding.Kind.DICTIONARY_V2)
                        .setDictionarySize(dictionary.size());
    }

    @Override
    long length() {
        return super.length() + (dictionary == null ? 0 : dictionary.textBytes());
    }

    @Override
    long retainedBytes() {
        return super.retainedBytes()
                + (dictionary == null ? 0 : dictionary.retainedBytes())
                + (trial == null ? 0 : 4L * trial.length);
    }

    private void decide() {
        if (trial == null || dictionary == null) {
            return;
        }
        if (trialSize > 0 && dictionary.size() <= options.dictionaryShare() * trialSize) {
            add(codes);
            writeCodes(trial, trialSize, Scratch.HEAP);
        } else {
            add(bytes);
            add(lengths);
            BytesVector texts = dictionary.texts().gather(trial, trialSize, Scratch.HEAP);
            writeDirect(texts, lengthsOf(texts, Scratch.HEAP), bytes);
            dictionary = null;
        }
        trial = null;
    }

    private void writeCodes(int[] found, int count, Scratch scratch) {
        long[] wide = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            wide[i] = found[i];
        }
        codes.write(wide, count);
    }

    private void writeDirect(BytesVector texts, long[] sizes, StreamWriter target) {
        for (int row = 0; row < texts.size(); row++) {
            target.plain.write(texts.data(), texts.starts()[row], texts.ends()[row]);
            if (target.plain.position() >= options.chunkBytes()) {
                target.storeFullChunks();
            }
        }
        lengths.write(sizes, texts.size());
    }

    private static long[] lengthsOf(BytesVector texts, Scratch scratch) {
        long[] sizes = scratch.longs(texts.size());
        for (int row = 0; row < texts.size(); row++) {
            sizes[row] = texts.length(row);
        }
        return sizes;
    }
}
