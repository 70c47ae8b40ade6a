package dev.skep.server.metastore;

import static org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.*;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.hivemetastore.FromThrift;
import dev.skep.metastore.access.Privilege;
import dev.skep.metastore.transaction.ClientLocks;
import dev.skep.metastore.transaction.ClientLocks.Lock;
import dev.skep.metastore.transaction.ClientLocks.Mode;
import dev.skep.metastore.transaction.ClientLocks.Part;
import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.session.settings.ServerSettings;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.metastore.api.GetOpenTxnsInfoResponse;
import org.apache.hadoop.hive.metastore.api.GetOpenTxnsResponse;
import org.apache.hadoop.hive.metastore.api.GetValidWriteIdsResponse;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.NoSuchLockException;
import org.apache.hadoop.hive.metastore.api.OpenTxnsResponse;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponse;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.TableValidWriteIds;
import org.apache.hadoop.hive.metastore.api.TxnAbortedException;

/// The methods about locks, transactions and write ids.
///
/// Clients cannot write transactional tables, so a transaction of theirs is only a name for its locks, and needs no
/// record. Its id is made from the time, and so is above that of any transaction whose files a table may hold.
final class LockCalls {
    private static final int MOST_TABLES = 1_000;
    private static final int MOST_TRANSACTIONS = 1_000;
    private static final int RANDOM_BITS = 20;

    private LockCalls() {}

    static void declare(Methods methods) {
        declareTransactions(methods);
        methods.read(lock_args.class, (call, in) -> lock(call, in.getRqst()));
        methods.read(check_lock_args.class, (call, in) -> {
            renew(call, in.getRqst().getLockid());
            return state(call, in.getRqst().getLockid());
        });
        methods.accept(unlock_args.class, (call, in) -> {
            if (!locks(call).release(in.getRqst().getLockid())) {
                throw noSuchLock(in.getRqst().getLockid());
            }
        });
        methods.accept(heartbeat_args.class, (call, in) -> {
            if (in.getIds().getTxnid() > 0) {
                requireHeld(
                        locks(call).renewTransaction(in.getIds().getTxnid(), lease(call)),
                        in.getIds().getTxnid());
            } else if (in.getIds().getLockid() > 0) {
                renew(call, in.getIds().getLockid());
            }
        });
        methods.read(show_locks_args.class, (call, in) -> show(call, in.getRqst()));
        methods.read(
                get_valid_write_ids_args.class,
                (call, in) -> new GetValidWriteIdsResponse(
                        Lists.map(in.getRqst().getFullTableNames(), name -> writeIds(call, name))));
        methods.refuse(
                "Writing a transactional table through the metastore port",
                "Other programs can read it. Write it with Skep, for example through its HiveServer2 port.",
                allocate_table_write_ids_args.class,
                add_dynamic_partitions_args.class,
                seed_write_id_args.class,
                compact_args.class,
                compact2_args.class);
    }

    private static void declareTransactions(Methods methods) {
        methods.read(open_txns_args.class, (_, in) -> {
            int count = in.getRqst().getNum_txns();
            if (count < 1 || count > MOST_TRANSACTIONS) {
                throw new SkepException(
                        ErrorCode.LIMIT_EXCEEDED, "One call can open 1 to " + MOST_TRANSACTIONS + " transactions");
            }
            long first = (System.currentTimeMillis() << RANDOM_BITS)
                    + ThreadLocalRandom.current().nextInt((1 << RANDOM_BITS) - count);
            return new OpenTxnsResponse(
                    LongStream.range(first, first + count).boxed().toList());
        });
        methods.accept(
                commit_txn_args.class,
                (call, in) -> requireHeld(
                        end(call, in.getRqst().getTxnid()), in.getRqst().getTxnid()));
        methods.accept(
                abort_txn_args.class, (call, in) -> end(call, in.getRqst().getTxnid()));
        methods.accept(
                abort_txns_args.class, (call, in) -> in.getRqst().getTxn_ids().forEach(id -> end(call, id)));
        methods.read(get_open_txns_args.class, (_, _) -> noneOpen());
        methods.read(get_open_txns_req_args.class, (_, _) -> noneOpen());
        methods.read(
                get_open_txns_info_args.class, (_, _) -> new GetOpenTxnsInfoResponse(newestTransaction(), List.of()));
        methods.read(get_latest_txnid_in_conflict_args.class, (_, _) -> 0L);
        // A reader's lock already keeps the files of its snapshot.
        methods.accept(add_write_ids_to_min_history_args.class, (_, _) -> {});
    }

    private static LockResponse lock(Call call, LockRequest request) throws NoSuchLockException {

        List<Part> parts = Lists.map(
                request.getComponent(),
                component -> new Part(
                        Call.databaseName(component.getDbname()),
                        FromThrift.name(component.getTablename()),
                        Objects.requireNonNullElse(component.getPartitionname(), ""),
                        Mode.valueOf(component.getType().name())));
        Set<Part> wholes =
                new LinkedHashSet<>(Lists.map(parts, part -> new Part(part.database(), part.table(), "", part.mode())));
        if (wholes.isEmpty() || wholes.size() > MOST_TABLES) {
            throw new SkepException(ErrorCode.LIMIT_EXCEEDED, "A request can lock 1 to " + MOST_TABLES + " tables");
        }
        wholes.forEach(part -> authorize(call, part));
        long id = locks(call)
                .request(Math.max(0, request.getTxnid()), request.getUser(), request.getHostname(), parts, lease(call));
        return state(call, id);
    }

    /// Hive also locks tables that are yet to be made, and one that stands in for no table.
    private static void authorize(Call call, Part part) {
        if (part.mode() != Mode.SHARED_READ) {
            call.requireWritable();
        }
        if (part.table().isEmpty() && part.mode() != Mode.SHARED_READ) {
            call.catalog().database(part.database()).ifPresent(call.permissions()::requireOwner);
        }
        call.findTable(part.database(), part.table()).ifPresent(table -> {
            call.permissions().requireVisible(table);
            if (part.mode() != Mode.SHARED_READ && !call.permissions().may(Privilege.DELETE, table)) {
                call.permissions().require(Privilege.INSERT, table);
            }
        });
    }

    /// A commit of Skep's that began before the request cannot have seen it, so the client must wait for that too.
    private static LockResponse state(Call call, long id) throws NoSuchLockException {
        List<Lock> live = locks(call).live();
        List<Lock> own = Lists.filter(live, lock -> lock.id() == id);
        if (own.isEmpty()) {
            throw noSuchLock(id);
        }
        List<Lock> earlier = Lists.filter(live, lock -> lock.id() < id);
        if (Lists.any(own, lock -> lock.blocker(earlier).isPresent())) {
            return new LockResponse(id, LockState.WAITING);
        }
        Set<List<String>> names = new HashSet<>();
        for (Part part : Lists.map(own, Lock::part)) {
            boolean wholeDatabase = part.table().isEmpty() && part.mode() == Mode.EXCLUSIVE;
            (wholeDatabase ? call.tables(part.database()).keySet() : Set.of(part.table()))
                    .forEach(table -> names.add(List.of(part.database(), table)));
        }
        call.execution()
                .warehouse()
                .awaitCommits(
                        names.stream()
                                .flatMap(name -> call.findTable(name.get(0), name.get(1)).stream())
                                .toList(),
                        call.execution().context());
        return new LockResponse(id, LockState.ACQUIRED);
    }

    private static ShowLocksResponse show(Call call, ShowLocksRequest request) {
        List<Lock> live = locks(call).live();
        List<ShowLocksResponseElement> shown = new ArrayList<>();
        for (Lock lock : live) {
            Part part = lock.part();
            if ((!request.isSetDbname() || part.database().equals(Call.databaseName(request.getDbname())))
                    && (!request.isSetTablename() || part.table().equalsIgnoreCase(request.getTablename()))
                    && (!request.isSetPartname() || part.partition().equals(request.getPartname()))
                    && (!request.isSetTxnid() || lock.transaction() == request.getTxnid())
                    && call.findTable(part.database(), part.table())
                            .map(call.permissions()::maySee)
                            .orElse(true)) {
                Optional<Lock> blocker = lock.blocker(live);
                var element = new ShowLocksResponseElement(
                        lock.id(),
                        part.database(),
                        blocker.isPresent() ? LockState.WAITING : LockState.ACQUIRED,
                        LockType.valueOf(part.mode().name()),
                        lock.renewed(),
                        lock.user(),
                        lock.host());
                element.setTablename(part.table().isEmpty() ? null : part.table());
                element.setPartname(part.partition().isEmpty() ? null : part.partition());
                element.setTxnid(lock.transaction());
                blocker.ifPresent(other -> element.setBlockedByExtId(other.id()));
                shown.add(element);
            }
        }
        return new ShowLocksResponse(shown);
    }

    /// Hive asks about tables that it has yet to create, too.
    private static TableValidWriteIds writeIds(Call call, String qualifiedName) {
        int dot = qualifiedName.indexOf('.');
        String database = qualifiedName.substring(0, Math.max(0, dot));
        String name = qualifiedName.substring(dot + 1);
        if (call.findTable(database, name).isEmpty()) {
            return new TableValidWriteIds(qualifiedName, 0, List.of(), ByteBuffer.allocate(0));
        }
        ValidWriteIds valid = call.catalog().validWriteIds(call.table(database, name));
        List<Long> invalid = List.copyOf(new TreeSet<>(Lists.concat(valid.open(), valid.aborted())));
        BitSet aborted = new BitSet();
        for (int i = 0; i < invalid.size(); i++) {
            aborted.set(i, valid.aborted().contains(invalid.get(i)));
        }
        var struct = new TableValidWriteIds(
                qualifiedName, valid.highWatermark(), invalid, ByteBuffer.wrap(aborted.toByteArray()));
        valid.open().stream().min(Long::compare).ifPresent(struct::setMinOpenWriteId);
        return struct;
    }

    private static GetOpenTxnsResponse noneOpen() {
        return new GetOpenTxnsResponse(newestTransaction(), List.of(), ByteBuffer.allocate(0));
    }

    private static long newestTransaction() {
        return (System.currentTimeMillis() + 1) << RANDOM_BITS;
    }

    private static boolean end(Call call, long transaction) {
        return transaction <= 0 || locks(call).releaseTransaction(transaction);
    }

    private static void renew(Call call, long id) throws NoSuchLockException {
        if (!locks(call).renew(id, lease(call))) {
            throw noSuchLock(id);
        }
    }

    private static void requireHeld(boolean held, long transaction) throws TxnAbortedException {
        if (!held) {
            throw new TxnAbortedException("Transaction " + transaction + " lost its locks, for lack of heartbeats");
        }
    }

    private static NoSuchLockException noSuchLock(long id) {
        return new NoSuchLockException("No such lock " + id + ". It was released, or lapsed for lack of heartbeats");
    }

    private static Duration lease(Call call) {
        return call.execution().get(ServerSettings.METASTORE_LEASE);
    }

    private static ClientLocks locks(Call call) {
        return call.catalog().clientLocks().orElseThrow();
    }
}
