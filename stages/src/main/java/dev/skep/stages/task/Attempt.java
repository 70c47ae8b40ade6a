package dev.skep.stages.task;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.type.Layout;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.engine.LocalExecutor;
import dev.skep.engine.Profile;
import dev.skep.engine.join.KeySet;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.scan.FilterChain;
import dev.skep.engine.scan.ScanOperator;
import dev.skep.formats.skipping.Wanted;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.WriteTarget;
import dev.skep.stages.exchange.Block;
import dev.skep.stages.exchange.ExchangeWriter;
import dev.skep.stages.exchange.ReceivedBlocks;
import dev.skep.stages.exchange.Written;
import dev.skep.tables.TableAccess;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.scan.Morsel;
import dev.skep.tables.scan.ScanJob;
import dev.skep.tables.scan.UnparsedNote;
import dev.skep.tables.write.FileWriteJob;
import dev.skep.tables.write.WriteJob;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/// One run of a task's plan with the engine's own operators, in an executor or on the driver.
public final class Attempt {
    private final Code code;
    private final Work work;
    private final TableAccess tables;
    private final IntFunction<Iterator<byte[]>> slices;
    private final StatementContext context;
    private final Profile profile = new Profile();
    private final Map<Integer, UnparsedNote> unparsed = new HashMap<>();
    private final Map<List<Object>, RuntimeFilter.Keys> keySets = new HashMap<>();
    private final String name =
            "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    private long readBytes;

    public Attempt(
            Code code, Work work, TableAccess tables, IntFunction<Iterator<byte[]>> slices, StatementContext context) {
        this.code = code;
        this.work = work;
        this.tables = tables;
        this.slices = slices;
        this.context = context;
    }

    public ExchangeWriter newWriter(BiConsumer<Integer, byte[]> target) {
        return new ExchangeWriter(
                work.task(), work.tasks(), plan().outputs(), code.partitioning(), code.sizes(), context, target);
    }

    public void run(Path spillFolder, Consumer<Batch> rows) {
        new LocalExecutor(new OwnTables(-1), this::leaf, spillFolder).execute(plan(), context, profile, rows);
    }

    public Report report(Written written, long cpuNanos, List<String> messages, long nextKey) {
        List<Plan> nodes = Code.nodes(plan());
        long[] rows = new long[nodes.size()];
        long[] nanos = new long[nodes.size()];
        for (int i = 0; i < rows.length; i++) {
            Profile.Work done = profile.workOf(nodes.get(i));
            rows[i] = done == null ? -1 : done.rows();
            nanos[i] = done == null ? 0 : done.nanos();
        }
        return new Report(written, rows, nanos, readBytes, cpuNanos, messages, unparsed, nextKey);
    }

    private Plan plan() {
        return code.plans().get(work.plan());
    }

    private Part part(Plan.Scan scan) {
        int id = Input.idOf(scan);
        return Objects.requireNonNull(work.parts().getOrDefault(id, code.parts().get(id)));
    }

    private Operator leaf(Plan.Scan scan, Expression condition, Execution execution) {
        int id = Input.idOf(scan);
        return (receiver, own) -> {
            List<RuntimeFilter> filters = Lists.concat(
                    own,
                    Lists.map(
                            code.filters().getOrDefault(id, List.of()),
                            filter -> new RuntimeFilter(filter.column(), keys(filter, execution))));
            if (part(scan) instanceof Part.Files(FileSet files)) {
                Plan.Scan portion = new Plan.Scan(files, scan.outputs(), scan.fields());
                return new ScanOperator(portion, condition, new OwnTables(id), execution).run(receiver, filters);
            }
            return deliver(
                    scan,
                    FilterChain.before(receiver, condition, filters, scan.outputs(), context.environment()),
                    execution);
        };
    }

    private boolean deliver(Plan.Scan scan, Receiver receiver, Execution execution) {
        try (ReceivedBlocks received = new ReceivedBlocks(execution)) {
            switch (part(scan)) {
                case Part.Files _ -> throw new IllegalArgumentException("Not an exchange");
                case Part.Blocks(List<byte[]> blocks) -> blocks.forEach(block -> received.add(counted(block)));
                case Part.Fetched(int from, int to, Long checksum) -> {
                    for (int slice = from; slice < to; slice++) {
                        slices.apply(slice).forEachRemaining(block -> received.addFetched(counted(block)));
                    }
                    if (checksum != null && checksum != received.checksum()) {
                        throw Block.changed();
                    }
                }
            }
            return received.deliver(receiver);
        }
    }

    private byte[] counted(byte[] block) {
        readBytes += block.length;
        return block;
    }

    private RuntimeFilter.Keys keys(KeyFilter filter, Execution execution) {
        return keySets.computeIfAbsent(List.of(filter.rows().source(), filter.key()), _ -> {
            VectorBuilder keys = VectorBuilder.of(filter.key().type());
            Projector projector =
                    new Projector(List.of(filter.key()), filter.rows().outputs(), context.environment());
            deliver(
                    filter.rows(),
                    _ -> batch -> {
                        synchronized (keys) {
                            keys.appendAll(projector.evaluate(batch)[0].flatten(batch.scratch()));
                        }
                        return true;
                    },
                    execution);
            return new KeySet(keys.build(), filter.key().type().layout() == Layout.LONG);
        });
    }

    /// Leaves messages to the driver, which hears from all tasks, and keeps staged files apart from other attempts'.
    private final class OwnTables implements TableAccess {
        private final int input;

        OwnTables(int input) {
            this.input = input;
        }

        @Override
        public ScanJob scan(
                FileSet fileSet,
                List<Integer> fields,
                Map<Integer, LongRange> rangesByField,
                Wanted wanted,
                StatementContext reader) {
            ScanJob job = tables.scan(fileSet, fields, rangesByField, wanted, reader);
            return new ScanJob() {
                @Override
                public List<Morsel> morsels() {
                    return job.morsels();
                }

                @Override
                public Optional<UnparsedNote> close() {
                    return job.close();
                }

                @Override
                public void finish() {
                    close().ifPresent(note -> unparsed.put(input, note));
                }
            };
        }

        @Override
        public WriteJob write(WriteTarget target, StatementContext writer) {
            return ((FileWriteJob) tables.write(target, writer)).asAttempt(work.writer(), name);
        }
    }
}
