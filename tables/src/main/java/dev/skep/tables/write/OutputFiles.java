package dev.skep.tables.write;

import dev.skep.core.Environment;
import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Batch;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.orc.OrcFormat;
import dev.skep.tables.acid.BucketCodes;
import dev.skep.tables.fs.FileSystem;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/// The staged files of one writer. Several threads may each start, write and finish files of their own.
final class OutputFiles {
    /// Writers that share a bucket number their rows in ranges this many bits wide.
    private static final int ROW_NUMBER_BITS = 40;

    private final FileSystem files;
    private final FileTarget target;
    private final int task;
    private final String attempt;
    private final Environment environment;
    private final FileFormat format;
    private final Set<Output> open = ConcurrentHashMap.newKeySet();
    private final Queue<StagedFile> finished = new ConcurrentLinkedQueue<>();
    private final long fileBytes;
    /// By partition and bucket, the number of the next new row.
    private final Map<List<Object>, long[]> rowNumbers = new ConcurrentHashMap<>();

    private final AtomicInteger started = new AtomicInteger();

    OutputFiles(FileSystem files, FileTarget target, int task, String attempt, StatementContext context) {
        this.attempt = attempt;
        this.files = files;
        this.target = target;
        this.task = task;
        this.fileBytes = context.settings().get(WriteSettings.FILE_SIZE);
        this.environment = context.environment();
        this.format = Formats.of(target.format());
    }

    Output start(String folder, List<String> partitionValues, int bucket) {
        String name = HexFormat.of().toHexDigits(task) + "-" + HexFormat.of().toHexDigits(started.getAndIncrement())
                + attempt;
        OutputStream stream = files.create(target.staging().child(name));
        try {
            Output output = new Output(name, folder, partitionValues, bucket, stream);
            open.add(output);
            return output;
        } catch (RuntimeException e) {
            discard(stream);
            throw e;
        }
    }

    int openCount() {
        return open.size();
    }

    List<StagedFile> finished() {
        return List.copyOf(finished);
    }

    void abort() {
        open.forEach(output -> discard(output.stream));
        open.clear();
    }

    private static void discard(OutputStream stream) {
        try {
            stream.close();
        } catch (IOException | SkepException _) {
            // The statement has failed already, and the file goes with its staging folder.
        }
    }

    private static final class CountingStream extends FilterOutputStream {
        long count;

        CountingStream(OutputStream out) {
            super(out);
        }

        @Override
        public void write(int oneByte) throws IOException {
            out.write(oneByte);
            count++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            count += length;
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }

    /// A file that is being written.
    final class Output {
        private final String name;
        private final String folder;
        private final List<String> partitionValues;
        private final int bucket;
        private final CountingStream stream;
        private final BatchWriter writer;
        private final long[] nextNumber;
        private long rows;

        private Output(String name, String folder, List<String> partitionValues, int bucket, OutputStream stream) {
            this.folder = folder;
            this.name = name;
            this.partitionValues = partitionValues;
            // Where rows have ids, every file needs a number. Without buckets it is its writer's.
            this.bucket = bucket < 0 && target.events() != null ? task % (BucketCodes.MOST + 1) : bucket;
            long range = bucket < 0 ? task / (BucketCodes.MOST + 1) : task;
            this.nextNumber = rowNumbers.computeIfAbsent(
                    List.of(partitionValues, bucket), _ -> new long[] {range << ROW_NUMBER_BITS});
            this.stream = new CountingStream(stream);
            this.writer = target.events() != null
                    ? ((OrcFormat) format).createForEvents(this.stream, target.columns(), environment)
                    : format.create(this.stream, target.columns(), environment);
        }

        void write(Batch batch) {
            Events events = target.events();
            writer.write(events == null || target.takesIds() ? batch : events.numbered(batch, bucket, nextNumber[0]));
            nextNumber[0] += batch.size();
            rows += batch.size();
        }

        /// Readers of a bucketed table expect one file for each bucket, however large.
        boolean isFull() {
            return bucket < 0 && stream.count >= fileBytes;
        }

        long retainedBytes() {
            return writer.retainedBytes();
        }

        void finish() {
            writer.finish();
            open.remove(this);
            finished.add(new StagedFile(name, format.extension(environment), partitionValues, folder, bucket, rows));
        }
    }
}
