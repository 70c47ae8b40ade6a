package dev.skep.formats.parquet;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Vector;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.Damage;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.skipping.BloomFilter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An opened Parquet file. Its splits are its row groups.
final class ParquetFile implements DataFile {
    private final ParquetFormat format;
    private final Footer footer;
    private final List<Split> splits;
    /// Scans ask about one column at a time, which must not cost a pass over all of them.
    private volatile @Nullable Match lastMatch;

    private record Match(
            List<Field> columns,
            ReadOptions options,
            @Nullable SchemaNode[] nodes) {}

    ParquetFile(ParquetFormat format, Footer footer) {
        this.format = format;
        this.footer = footer;
        List<Split> groups = new ArrayList<>();
        for (Footer.Group group : footer.groups()) {
            long length = 0;
            for (Footer.Chunk chunk : group.chunks()) {
                length += chunk.length();
            }
            groups.add(new Split(group.chunks().getFirst().offset(), length, group.rows()));
        }
        this.splits = List.copyOf(groups);
    }

    @Override
    public List<Field> columns(InputFile file, Environment environment) {
        boolean asText = environment.settings().get(ReadOptions.INFERRED_BYTES).equalsIgnoreCase("string");
        Type bytes = asText ? PrimitiveType.STRING : PrimitiveType.BINARY;
        try {
            return new InferredTypes(footer.provenance(), ReadOptions.of(environment), bytes).members(footer.schema());
        } catch (Damage e) {
            throw file.damaged(e);
        }
    }

    @Override
    public List<Split> splits() {
        return splits;
    }

    @Override
    public ColumnStatistics statistics(int split, int field, ReadRequest request) {
        ReadOptions options = ReadOptions.of(request.environment());
        SchemaNode node = match(request.columns(), options)[field];
        Footer.Group group = footer.groups().get(split);
        Type type = request.columns().get(field).type();
        if (node == null) {
            return new ColumnStatistics(type.layout() == Layout.LONG ? LongRange.EMPTY : null, group.rows());
        }
        if (!node.isLeaf() || node.isRepeated()) {
            return ColumnStatistics.UNKNOWN;
        }
        try {
            return Meaning.of(node.element(), type, footer.provenance(), options)
                    .statistics(group.chunks().get(node.firstLeaf()), type);
        } catch (Damage e) {
            // Reading the column will say what is wrong with it.
            return ColumnStatistics.UNKNOWN;
        }
    }

    @Override
    public BloomFilter bloomFilter(InputFile file, int split, int field, ReadRequest request) {
        ReadOptions options = ReadOptions.of(request.environment());
        SchemaNode node = match(request.columns(), options)[field];
        if (node == null || !node.isLeaf() || node.isRepeated()) {
            return BloomFilter.NONE;
        }
        Type type = request.columns().get(field).type();
        try {
            return Meaning.of(node.element(), type, footer.provenance(), options)
                    .bloomFilter(file, footer.groups().get(split).chunks().get(node.firstLeaf()), type);
        } catch (Damage e) {
            return BloomFilter.NONE;
        }
    }

    @Override
    public SplitReader read(InputFile file, int split, ReadRequest request) {
        ReadOptions options = ReadOptions.of(request.environment());
        Footer.Group group = footer.groups().get(split);
        ReaderPlanner planner = new ReaderPlanner(file, group, footer.provenance(), request, options);
        @Nullable SchemaNode[] nodes = match(request.columns(), options);
        List<Field> columns = Lists.map(request.wanted(), request.columns()::get);
        List<FieldReader> readers = new ArrayList<>();
        for (int field : request.wanted()) {
            readers.add(planner.column(request.columns().get(field), nodes[field]));
        }
        return new GroupReader(file, columns, readers, group.rows());
    }

    @Override
    public long retainedBytes() {
        return 256 + footer.schema().leafCount() * (256 + 192L * splits.size());
    }

    private @Nullable SchemaNode[] match(List<Field> columns, ReadOptions options) {
        Match match = lastMatch;
        if (match == null || match.columns() != columns || !match.options().equals(options)) {
            match = new Match(columns, options, format.match(columns, footer.schema(), options));
            lastMatch = match;
        }
        return match.nodes();
    }

    private static final class GroupReader implements SplitReader {
        private final InputFile file;
        private final List<Field> columns;
        private final List<FieldReader> readers;
        private long rowsLeft;

        GroupReader(InputFile file, List<Field> columns, List<FieldReader> readers, long rows) {
            this.file = file;
            this.columns = columns;
            this.readers = readers;
            this.rowsLeft = rows;
        }

        @Override
        public @Nullable Rows next() {
            int count = (int) Math.min(rowsLeft, CHUNK_ROWS);
            if (count == 0) {
                return null;
            }
            rowsLeft -= count;
            Vector[] vectors = new Vector[readers.size()];
            for (int i = 0; i < vectors.length; i++) {
                try {
                    vectors[i] = readers.get(i).readColumn(count);
                } catch (Damage e) {
                    throw file.damaged("in column " + columns.get(i).name() + ", " + e.reason())
                            .causedBy(e);
                } catch (IndexOutOfBoundsException e) {
                    // The inner loops leave the checking of codes and lengths to the array bounds.
                    throw file.damaged("in column " + columns.get(i).name() + ", a page does not decode")
                            .causedBy(e);
                }
            }
            return new Rows(count, vectors);
        }
    }
}
