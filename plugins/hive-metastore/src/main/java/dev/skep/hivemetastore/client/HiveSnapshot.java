package dev.skep.hivemetastore.client;

import dev.skep.core.Lists;
import dev.skep.hivemetastore.FromThrift;
import dev.skep.metastore.Table;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.metastore.api.GetOpenTxnsResponse;
import org.apache.hadoop.hive.metastore.api.GetValidWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.TableValidWriteIds;

/// Which of Hive's transactions had committed at one moment.
final class HiveSnapshot {
    private final Connections hive;
    private final GetOpenTxnsResponse transactions;

    HiveSnapshot(Connections hive) {
        this.hive = hive;
        this.transactions = hive.ask(client -> client.get_open_txns());
    }

    ValidWriteIds of(Table table) {
        GetValidWriteIdsRequest request = new GetValidWriteIdsRequest(List.of(table.qualifiedName()));
        request.setValidTxnList(asText());
        TableValidWriteIds ids = FromThrift.list(
                        hive.ask(client -> client.get_valid_write_ids(request)).getTblValidWriteIds())
                .getFirst();
        return new ValidWriteIds(
                ids.getWriteIdHighWaterMark(),
                select(FromThrift.list(ids.getInvalidWriteIds()), ids.getAbortedBits(), false),
                select(FromThrift.list(ids.getInvalidWriteIds()), ids.getAbortedBits(), true),
                transactions.getTxn_high_water_mark(),
                Set.copyOf(FromThrift.list(transactions.getOpen_txns())));
    }

    /// As Hive's `ValidReadTxnList` reads it: the newest id, the oldest open one, all open ones, all aborted ones.
    private String asText() {
        NavigableSet<Long> open =
                select(FromThrift.list(transactions.getOpen_txns()), transactions.getAbortedBits(), false);
        NavigableSet<Long> aborted =
                select(FromThrift.list(transactions.getOpen_txns()), transactions.getAbortedBits(), true);
        return transactions.getTxn_high_water_mark() + ":" + (open.isEmpty() ? Long.MAX_VALUE : open.first()) + ":"
                + String.join(",", Lists.map(open, String::valueOf)) + ":"
                + String.join(",", Lists.map(aborted, String::valueOf));
    }

    /// Hive lists open and aborted ids together, with a bit for each that tells them apart.
    private static NavigableSet<Long> select(List<Long> ids, byte[] abortedBits, boolean aborted) {
        BitSet bits = BitSet.valueOf(abortedBits);
        NavigableSet<Long> selected = new TreeSet<>();
        for (int i = 0; i < ids.size(); i++) {
            if (bits.get(i) == aborted) {
                selected.add(ids.get(i));
            }
        }
        return selected;
    }
}
