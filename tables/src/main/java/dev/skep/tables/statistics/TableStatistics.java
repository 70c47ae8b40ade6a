package dev.skep.tables.statistics;

import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.metastore.TableColumn;
import dev.skep.tables.cache.CachedColumn;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.scan.Chunk;
import dev.skep.tables.scan.ScanFile;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Statistics of a set of files, for one statement and one thread. Each is worked out when first asked for, kept for
/// as long as the files stay the same, and improved once the column is in the cache.
public final class TableStatistics {
    private static final int MOST_COLD_CHUNKS = 16;
    private static final int MOST_WARM_CHUNKS = 64;
    private static final int CHUNKS_TO_MEASURE = 2;

    private final FileSet fileSet;
    private final List<ScanFile> files;
    private final Findings findings;
    private @Nullable Survey survey;
    private long rows = -1;

    TableStatistics(FileSet fileSet, List<ScanFile> files, Findings findings) {
        this.fileSet = fileSet;
        this.files = files;
        this.findings = findings;
    }

    public long rows() {
        if (rows < 0) {
            rows = findings.exactRows >= 0 ? findings.exactRows : countRows();
        }
        return rows;
    }

    private long countRows() {
        long known = 0;
        long uncountedBytes = 0;
        if (findings.rowsPerByte < 0) {
            measureRowLength();
        }
        boolean exact = survey().isComplete();
        for (Survey.Piece split : survey().splits()) {
            long count = survey().rows(split);
            exact &= count != Split.UNKNOWN_ROWS;
            known += Math.max(0, count);
            uncountedBytes += count == Split.UNKNOWN_ROWS ? survey().bytes(split) : 0;
        }
        if (exact) {
            findings.exactRows = known;
            return known;
        }
        return Math.max(1, Math.round((known + uncountedBytes * findings.rowsPerByte) * survey().scale()));
    }

    private void measureRowLength() {
        Survey.Piece longest = null;
        for (Survey.Piece split : survey().splits()) {
            if (survey().rows(split) == Split.UNKNOWN_ROWS
                    && (longest == null || survey().bytes(split) > survey().bytes(longest))) {
                longest = split;
            }
        }
        if (longest != null) {
            long count = survey().file(longest).estimateRows(longest.split(), CHUNKS_TO_MEASURE);
            findings.rowsPerByte = (double) count / Math.max(1, survey().bytes(longest));
        }
    }

    public ColumnEstimate column(int field) {
        int key = field - fileSet.table().columns().size();
        if (key >= 0 && key < fileSet.table().partitionKeys().size()) {
            return partitionKey(field);
        }
        return Objects.requireNonNull(sampleOf(List.of(field)).known(field)).estimate();
    }

    private ColumnEstimate partitionKey(int field) {
        Set<Long> hashes = new HashSet<>();
        double bytes = 0;
        double nullBytes = 0;
        for (ScanFile file : files) {
            FlatVector value = file.constant(field);
            bytes += file.length();
            if (value.isNull(0)) {
                nullBytes += file.length();
            } else {
                hashes.add(Hashing.of(value, 0));
            }
        }
        return new ColumnEstimate(hashes.size(), bytes == 0 ? 0 : nullBytes / bytes, knownRange(field));
    }

    /// The same up to 4,096 rows of each of `fields`, from all over the files; all rows of a small table.
    public Chunk sample(List<Integer> fields) {
        Sample sample = sampleOf(fields);
        Column[] columns = new Column[fields.size()];
        Arrays.setAll(
                columns,
                i -> Objects.requireNonNull(sample.known(fields.get(i))).values());
        return new Chunk(columns.length == 0 ? 0 : columns[0].size(), columns, new LongRange[columns.length]);
    }

    private Sample sampleOf(List<Integer> fields) {
        boolean inMemory = !fields.isEmpty();
        for (int field : fields) {
            inMemory = inMemory && (findings.hasWarmSample(field) || survey().isInMemory(field));
        }
        Sample sample = inMemory
                ? findings.warmSample(() -> survey().anyChunks(MOST_WARM_CHUNKS))
                : findings.coldSample(() -> survey().firstChunks(coldChunks()));
        sample.learn(fields, this);
        return sample;
    }

    /// Two chunks' worth of rows, however many small splits that takes.
    private int coldChunks() {
        double rowsPerSplit =
                rows() / survey().scale() / Math.max(1, survey().splits().size());
        return (int) Math.clamp(2 * SplitReader.CHUNK_ROWS / Math.max(1, rowsPerSplit), 2, MOST_COLD_CHUNKS);
    }

    /// What footers and the cache prove. This decodes nothing.
    public ColumnFacts facts(int field) {
        ColumnFacts facts = findings.facts.get(field);
        if (facts != null) {
            return facts;
        }
        if (field >= fileSet.table().allColumns().size()) {
            return ColumnFacts.NONE;
        }
        if (field >= fileSet.table().columns().size()) {
            return partitionKeyFacts(field);
        }
        if (!survey().isComplete()) {
            return ColumnFacts.NONE;
        }
        facts = surveyedFacts(field);
        if (survey().isInMemory(field)) {
            facts = new ColumnFacts(facts.range(), facts.noNulls(), facts.noNulls() && isAscending(field));
            findings.facts.put(field, facts);
        }
        return facts;
    }

    private ColumnFacts partitionKeyFacts(int field) {
        LongRange range = type(field).layout() == Layout.LONG ? LongRange.EMPTY : null;
        boolean noNulls = true;
        for (ScanFile file : files) {
            FlatVector value = file.constant(field);
            range = range == null ? null : range.union(LongRange.ofAny(value));
            noNulls &= !value.isNull(0);
        }
        return new ColumnFacts(range, noNulls, false);
    }

    /// The facts of the splits surveyed, which may not be all.
    private ColumnFacts surveyedFacts(int field) {
        LongRange range = type(field).layout() == Layout.LONG ? LongRange.EMPTY : null;
        boolean noNulls = true;
        for (Survey.Piece split : survey().splits()) {
            ScanFile file = survey().file(split);
            CachedColumn cached = file.inMemory(split.split(), field);
            ColumnStatistics stated = file.statistics(split.split(), field);
            noNulls &= stated.nulls() == 0 || (cached != null && !cached.mayHaveNulls());
            for (LongRange part : cached == null ? new @Nullable LongRange[] {stated.range()} : cached.ranges()) {
                range = range == null || part == null ? null : range.union(part);
            }
        }
        return new ColumnFacts(range, noNulls, false);
    }

    /// Keys are mostly stored in order, and that proves them unique without a hash table.
    private boolean isAscending(int field) {
        if (type(field).layout() != Layout.LONG) {
            return false;
        }
        Scratch scratch = new Scratch();
        long previous = Long.MIN_VALUE;
        for (Survey.Piece split : survey().splits()) {
            CachedColumn cached = survey().file(split).inMemory(split.split(), field);
            if (cached == null) {
                return false;
            }
            for (Column chunk : cached.chunks()) {
                for (int from = 0; from < chunk.size(); from += Batch.MAX_ROWS) {
                    int count = Math.min(Batch.MAX_ROWS, chunk.size() - from);
                    scratch.reset(0);
                    long[] values =
                            ((LongVector) chunk.slice(from, count, scratch).flatten(scratch)).values();
                    if (!ascends(previous, values, count)) {
                        return false;
                    }
                    previous = values[count - 1];
                }
            }
        }
        return true;
    }

    private static boolean ascends(long previous, long[] values, int count) {
        boolean ascends = previous < values[0];
        for (int i = 1; i < count; i++) {
            ascends &= values[i - 1] < values[i];
        }
        return ascends;
    }

    @Nullable
    LongRange knownRange(int field) {
        LongRange range = field < fileSet.table().columns().size()
                ? surveyedFacts(field).range()
                : facts(field).range();
        return range == null || range.isEmpty() ? null : range;
    }

    Type type(int field) {
        List<TableColumn> columns = fileSet.table().columns();
        return field < columns.size()
                ? fileSet.narrowed().getOrDefault(field, columns.get(field).type())
                : fileSet.fields().get(field).type();
    }

    Survey survey() {
        if (survey == null) {
            survey = new Survey(files);
        }
        return survey;
    }
}
