package dev.skep.formats.inference;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.text.Framing;
import dev.skep.formats.text.LineBlocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Works out a table's columns and properties from the start of its files. What the user states is not questioned.
public abstract class Inference {
    private static final int SAMPLE_BYTES = 16 << 20;
    private static final int MOST_FILES = 100;
    private static final int MOST_COLUMNS = 10_000;

    protected final ReadOptions options;

    private final Map<String, String> stated;
    private final Map<String, String> found = new TreeMap<>();
    private final List<String> remarks = new ArrayList<>();
    private long sampleBytes = SAMPLE_BYTES;
    private long bytes;
    private int files;
    private String firstFile = "";

    protected Inference(Map<String, String> stated, Environment environment) {
        this.stated = stated;
        this.options = ReadOptions.of(environment);
    }

    /// UTF-16 is the one encoding besides UTF-8 that a file announces.
    protected static boolean isUtf16(InputFile file) {
        byte[] head = file.read(0, (int) Math.min(2, file.length()));
        return Arrays.equals(head, new byte[] {-1, -2}) || Arrays.equals(head, new byte[] {-2, -1});
    }

    /// Settles the properties that are needed to find rows.
    protected abstract void begin(InputFile first);

    protected abstract void sample(InputFile file);

    protected abstract List<Field> columns();

    /// Looks at about this much, in place of the usual 16 MB.
    public final void sampleBytes(long most) {
        sampleBytes = most;
    }

    public final boolean wantsMore() {
        return bytes < sampleBytes && files < MOST_FILES;
    }

    public final void add(InputFile file) {
        if (files++ == 0) {
            firstFile = file.name();
            if (isUtf16(file)) {
                set(Framing.ENCODING, "UTF-16");
            }
            begin(file);
        }
        sample(file);
    }

    public final List<Field> finish() {
        List<Field> columns = columns();
        if (columns.isEmpty()) {
            throw new SkepException(
                    ErrorCode.BAD_FILE,
                    "There are no columns to be found in " + firstFile,
                    "List the columns instead.");
        }
        return columns;
    }

    /// The properties that the table needs besides the stated ones.
    public final Map<String, String> found() {
        return Map.copyOf(found);
    }

    /// What was decided on less than proof, for the user to check.
    public final List<String> remarks() {
        return List.copyOf(remarks);
    }

    /// Moves to the next block, unless the sample is large enough.
    protected final boolean next(LineBlocks lines) {
        boolean more = bytes < sampleBytes && lines.next();
        bytes += more ? lines.length() : 0;
        return more;
    }

    protected final boolean isStated(String key) {
        return stated.containsKey(key);
    }

    protected final void set(String key, String value) {
        if (!isStated(key)) {
            found.put(key, value);
        }
    }

    protected final Map<String, String> properties() {
        Map<String, String> all = new HashMap<>(found);
        all.putAll(stated);
        return all;
    }

    protected final void remark(String text) {
        remarks.add(text);
    }

    protected final void checkWidth(int columns) {
        if (columns > MOST_COLUMNS) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    firstFile + " has more than " + MOST_COLUMNS + " columns",
                    "List the columns that you need instead.");
        }
    }
}
