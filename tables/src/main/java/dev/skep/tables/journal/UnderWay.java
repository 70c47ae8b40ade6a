package dev.skep.tables.journal;

import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.tables.fs.FileTree;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// How far the commits in some slots had come at one moment, as seen without their locks.
final class UnderWay {
    static final UnderWay NONE = new UnderWay(0, Set.of(), Map.of());

    private final long slots;
    private final Set<Long> tookEffect;

    /// The groups of steps of the commits that had not taken effect.
    private final Map<Journal, ByteBuffer> pending;

    private UnderWay(long slots, Set<Long> tookEffect, Map<Journal, ByteBuffer> pending) {
        this.slots = slots;
        this.tookEffect = tookEffect;
        this.pending = pending;
    }

    /// @param slots those of `numbers` that are odd and of interest
    static UnderWay in(long slots, long[] numbers, Ledger ledger, Catalog catalog) {
        Set<Long> ids = new HashSet<>();
        // A commit that changes only the metastore has a number but no journal.
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            ids.add(numbers[Long.numberOfTrailingZeros(rest)] - 1);
        }
        Map<Journal, ByteBuffer> pending = new HashMap<>();
        for (Journal journal : Journal.among(ledger.names(Ledger.Shelf.RUNNING))) {
            if ((journal.slots() & slots) != 0) {
                ids.add(journal.id());
                pending.put(journal, ByteBuffer.wrap(ledger.read(Ledger.Shelf.RUNNING, journal.name())));
            }
        }
        ids.removeIf(id -> !catalog.hasCommit(Journal.mark(id)));
        pending.keySet().removeIf(journal -> ids.contains(journal.id()));
        return new UnderWay(slots, ids, pending);
    }

    long slots() {
        return slots;
    }

    /// Whether none of the commits has since taken effect, or journalled steps that a listing would not have known.
    boolean stillHolds(long[] numbers, Ledger ledger, Catalog catalog) {
        if (slots == 0) {
            return true;
        }
        UnderWay now = in(slots, numbers, ledger, catalog);
        return tookEffect.equals(now.tookEffect) && pending.equals(now.pending);
    }

    /// The files of the tables in `slot`, without the steps that have not taken effect. Null if there are no such
    /// steps.
    CommitLog.@Nullable Past pastOf(long slot, FileTree files) {
        CommitLog.Past past = null;
        // A slot has more than one only beside a commit that this host cannot settle.
        List<Journal> journals = Lists.filter(pending.keySet(), journal -> (journal.slots() & slot) != 0);
        for (Journal journal : journals.stream()
                .sorted(Comparator.comparingLong(Journal::id).reversed())
                .toList()) {
            List<List<Step>> groups =
                    Journal.groups(Objects.requireNonNull(pending.get(journal)).array());
            past = new CommitLog.Past(new FilesBefore(past == null ? files : past.files(), groups), journal.time());
        }
        return past;
    }
}
