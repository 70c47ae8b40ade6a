package dev.skep.metastore.transaction;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Table;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// Which writes to a transactional table a reader may see.
///
/// @param highWatermark no higher write id is valid
/// @param newestTransaction with `uncommittedTransactions`, the open and aborted ones, it decides whether a folder that
///     Hive's compactor has marked with its transaction (`base_0000005_v0000017`) is complete
public record ValidWriteIds(
        long highWatermark,
        Set<Long> open,
        Set<Long> aborted,
        long newestTransaction,
        Set<Long> uncommittedTransactions)
        implements Serializable {
    public static final ValidWriteIds ALL =
            new ValidWriteIds(Long.MAX_VALUE, Set.of(), Set.of(), Long.MAX_VALUE, Set.of());

    private static final String ABORTED_WRITES = Parameters.HIDDEN_PREFIX + "aborted.writes";
    private static final String ABORTED_TRANSACTIONS = Parameters.HIDDEN_PREFIX + "aborted.transactions";

    public ValidWriteIds {
        open = Set.copyOf(open);
        aborted = Set.copyOf(aborted);
        uncommittedTransactions = Set.copyOf(uncommittedTransactions);
    }

    /// `table` as it is to be stored when it leaves the metastore that gave this answer. What had not been committed
    /// there never will be.
    public Table bequeathTo(Table table) {
        return table.withParameters(Parameters.with(
                table.parameters(),
                Map.of(
                        ABORTED_WRITES,
                        text(Lists.concat(open, aborted)),
                        ABORTED_TRANSACTIONS,
                        text(uncommittedTransactions))));
    }

    /// All writes but those that had not been committed when `table` left another metastore.
    public static ValidWriteIds inheritedBy(Table table) {
        Set<Long> writes = ids(table, ABORTED_WRITES);
        Set<Long> transactions = ids(table, ABORTED_TRANSACTIONS);
        return writes.isEmpty() && transactions.isEmpty()
                ? ALL
                : new ValidWriteIds(Long.MAX_VALUE, Set.of(), writes, Long.MAX_VALUE, transactions);
    }

    /// Whether `table` came from another metastore, whose writers may not have stopped.
    public static boolean isInherited(Table table) {
        return table.parameters().containsKey(ABORTED_WRITES);
    }

    public ValidWriteIds upTo(long highest) {
        return new ValidWriteIds(highest, open, aborted, newestTransaction, uncommittedTransactions);
    }

    public static SkepException writtenSinceCopy(Table table) {
        return new SkepException(
                ErrorCode.METASTORE,
                "Hive has written to " + table.qualifiedName()
                        + " since it was copied, and only Hive knows which of those writes count",
                "Stop Hive's writers, and run skep metastore copy again.");
    }

    private static String text(Collection<Long> ids) {
        return String.join(",", Lists.map(new TreeSet<>(ids), String::valueOf));
    }

    private static Set<Long> ids(Table table, String key) {
        String text = table.parameters().getOrDefault(key, "");
        try {
            return text.isEmpty() ? Set.of() : Set.copyOf(Lists.map(List.of(text.split(",", -1)), Long::valueOf));
        } catch (NumberFormatException e) {
            throw new SkepException(
                            ErrorCode.METASTORE,
                            "The property " + key + " of " + table.qualifiedName() + " is not a list of ids")
                    .causedBy(e);
        }
    }

    public boolean isValid(long writeId) {
        return writeId <= highWatermark && !open.contains(writeId) && !aborted.contains(writeId);
    }

    /// How many of the ids from `first` to `last` are valid.
    public long countValid(long first, long last) {
        long end = Math.min(last, highWatermark);
        if (first >= end) {
            return first == end && isValid(first) ? 1 : 0;
        }
        return end
                - first
                + 1
                - Lists.filter(Lists.concat(open, aborted), id -> first <= id && id <= end)
                        .size();
    }

    /// The highest id up to which every write has ended.
    public long settled() {
        return open.isEmpty() ? highWatermark : Math.min(highWatermark, Collections.min(open) - 1);
    }

    public boolean isCommitted(long transaction) {
        return transaction <= newestTransaction && !uncommittedTransactions.contains(transaction);
    }
}
