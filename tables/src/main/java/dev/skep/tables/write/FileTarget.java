package dev.skep.tables.write;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Slots;
import dev.skep.formats.FormatSpec;
import dev.skep.functions.hash.HiveHash;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Skew;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.SymbolAllocator;
import dev.skep.plan.WriteTarget;
import dev.skep.tables.fs.Location;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where and how a `Plan.Write` stages its rows. A commit makes one.
///
/// @param columns those that go into files. The input has the partition keys after them
/// @param staticValues the values that the statement gives the first partition keys
/// @param events null unless the table's rows have ids
/// @param writeId 0 unless the table is transactional
public record FileTarget(
        String describe,
        Location staging,
        FormatSpec format,
        List<Field> columns,
        List<Field> partitionKeys,
        List<String> staticValues,
        Bucketing bucketing,
        HiveHash bucketHash,
        @Nullable Events events,
        Skew skew,
        long writeId)
        implements WriteTarget {
    public FileTarget(
            String describe,
            Location staging,
            FormatSpec format,
            List<Field> columns,
            List<Field> partitionKeys,
            List<String> staticValues,
            Bucketing bucketing,
            HiveHash bucketHash) {
        this(
                describe,
                staging,
                format,
                columns,
                partitionKeys,
                staticValues,
                bucketing,
                bucketHash,
                null,
                Skew.NONE,
                0);
    }

    /// Whether the input's rows have ids already, and come in the order of those.
    public boolean takesIds() {
        return events != null && events.kind() != Events.Kind.NEW_ROWS;
    }
    /// A plan that writes `input` here, first sorting it if the table's buckets are sorted.
    public Plan plan(Plan input, SymbolAllocator symbols) {
        List<SortKey> order = Lists.map(
                bucketing.isBucketed() && !takesIds() ? bucketing.sortedBy() : List.<Bucketing.SortColumn>of(),
                key -> new SortKey(input.outputs().get(indexOf(key.name())), !key.ascending(), key.ascending()));
        return new Plan.Write(
                order.isEmpty() ? input : new Plan.Sort(input, order),
                this,
                Lists.map(StagedFile.COLUMNS, column -> symbols.create(column.name(), column.type())));
    }

    public boolean hasDynamicPartitions() {
        return staticValues.size() < partitionKeys.size();
    }

    /// The positions of the columns that decide a row's bucket.
    public int[] bucketColumns() {
        int[] positions = new int[bucketing.isBucketed() ? bucketing.columns().size() : 0];
        Arrays.setAll(positions, i -> indexOf(bucketing.columns().get(i)));
        return positions;
    }

    /// The bucket of each row; 0 if there are none.
    ///
    /// @param keys has just the [#bucketColumns]
    public int[] buckets(Batch keys) {
        int[] hashes = Slots.repeat(0, keys.size(), keys.scratch());
        for (int key = 0; key < keys.columnCount(); key++) {
            Type type = columns.get(indexOf(bucketing.columns().get(key))).type();
            FlatVector values = keys.flat(key);
            for (int row = 0; row < keys.size(); row++) {
                hashes[row] = 31 * hashes[row] + bucketHash.of(type, values, row);
            }
        }
        int count = bucketing.isBucketed() ? bucketing.count() : 1;
        for (int row = 0; row < keys.size(); row++) {
            hashes[row] = (hashes[row] & Integer.MAX_VALUE) % count;
        }
        return hashes;
    }

    int indexOf(String column) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equalsIgnoreCase(column)) {
                return i;
            }
        }
        throw new SkepException(
                ErrorCode.COLUMN_NOT_FOUND,
                describe + " is bucketed or sorted by '" + column + "', which is not one of its columns",
                "Change that with ALTER TABLE ... CLUSTERED BY or NOT CLUSTERED.");
    }
}
