package dev.skep.bench;

import dev.skep.core.Lists;
import dev.skep.session.Row;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Scanner;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench transfers`.
@Command(
        name = "transfers",
        description = "Four processes move money between the rows of one table while two read it and compactions run.",
        showDefaultValues = true)
final class Transfers implements Callable<Integer> {
    private static final int WRITERS = 4;
    private static final int READERS = 2;
    private static final int ACCOUNTS = 24;
    private static final long OPENING_BALANCE = 1000;
    private static final long PAUSE_MILLIS = 40;

    @Option(names = "--statements", description = "Of all writers together.")
    private int statements = 2000;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting for every process, such as a metastore's address.")
    private Map<String, String> settings = new LinkedHashMap<>();

    /// @param reads that all found the same total
    record Result(int statements, long reads, long compactions) {}

    private record Transfer(int from, int to, int amount) {
        static List<Transfer> of(int writer, int count) {
            SplittableRandom random = new SplittableRandom(writer);
            return Stream.generate(() -> {
                        int from = random.nextInt(ACCOUNTS);
                        return new Transfer(
                                from, (from + random.nextInt(1, ACCOUNTS)) % ACCOUNTS, random.nextInt(1, 100));
                    })
                    .limit(count)
                    .toList();
        }

        String sql() {
            return amount % 2 == 0
                    ? "UPDATE accounts SET balance = balance + IF(id = %s, -%s, %s) WHERE id IN (%s, %s)"
                            .formatted(from, amount, amount, from, to)
                    : "MERGE INTO accounts a USING (SELECT %s AS id, -%s AS change UNION ALL SELECT %s, %s) t ON a.id = t.id WHEN MATCHED THEN UPDATE SET balance = balance + change"
                            .formatted(from, amount, to, amount);
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        long start = System.nanoTime();
        Result result = run(statements, settings);
        System.out.printf(
                Locale.ROOT,
                "%,d statements, %,d reads and %,d compactions in %.0f s. The total never changed, and no transfer was lost.%n",
                result.statements,
                result.reads,
                result.compactions,
                (System.nanoTime() - start) / 1e9);
        return 0;
    }

    /// Throws if any read finds another total, or a balance ends other than the transfers imply.
    static Result run(int statements, Map<String, String> settings) throws IOException, InterruptedException {
        int each = Math.ceilDiv(statements, WRITERS);
        List<Process> started = new ArrayList<>();
        try (TemporaryFolder home = TemporaryFolder.create();
                Skep skep = Skep.open(home.path(), settings);
                Session session = skep.openSession()) {
            session.update(
                    "CREATE TABLE accounts (id INT, balance BIGINT) PARTITIONED BY (branch INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true')");
            session.update("INSERT INTO accounts VALUES "
                    + IntStream.range(0, ACCOUNTS)
                            .mapToObj(id -> "(" + id + ", " + OPENING_BALANCE + ", " + id % 3 + ")")
                            .collect(Collectors.joining(", ")));
            try {
                for (int i = 0; i < READERS + WRITERS; i++) {
                    started.add(start(home.path(), i - READERS, each, settings));
                }
                long compactions = compactUntilDone(session, started.subList(READERS, started.size()));
                long reads = finish(started);
                checkBalances(session, each);
                session.update("DROP TABLE accounts PURGE");
                return new Result(each * WRITERS, reads, compactions);
            } finally {
                started.forEach(process -> process.destroyForcibly().onExit().join());
            }
        }
    }

    /// Only the quick compiler runs: on a small machine, seven optimizing ones would take most of the time.
    private static Process start(Path home, int writer, int count, Map<String, String> settings) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow"));

        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Client.class.getName(),
                home.toString(),
                Integer.toString(writer),
                Integer.toString(count)));
        settings.forEach((key, value) -> command.addAll(List.of(key, value)));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /// These come on top of the compactions that the writers start by themselves.
    private static long compactUntilDone(Session session, List<Process> writers) throws InterruptedException {
        long count = 0;
        while (Lists.any(writers, Process::isAlive)) {
            session.update("ALTER TABLE accounts PARTITION (branch = " + count % 3 + ") COMPACT '"
                    + (count % 2 == 0 ? "minor" : "major") + "'");
            count++;
            Thread.sleep(10 * PAUSE_MILLIS);
        }
        return count;
    }

    private static long finish(List<Process> processes) throws IOException, InterruptedException {
        long reads = 0;
        for (Process process : processes) {
            process.getOutputStream().close();
            String report = process.inputReader(StandardCharsets.UTF_8).readLine();
            if (process.waitFor() != 0 || report == null) {
                throw new IOException("A process failed; its error is above");
            }
            reads += Long.parseLong(report);
        }
        return reads;
    }

    private static void checkBalances(Session session, int each) throws IOException {
        long[] expected = new long[ACCOUNTS];
        Arrays.fill(expected, OPENING_BALANCE);
        for (int writer = 0; writer < WRITERS; writer++) {
            for (Transfer transfer : Transfer.of(writer, each)) {
                expected[transfer.from] -= transfer.amount;
                expected[transfer.to] += transfer.amount;
            }
        }
        long[] found = session.query("SELECT balance FROM accounts ORDER BY id").stream()
                .mapToLong(row -> row.getLong(0))
                .toArray();
        if (!Arrays.equals(found, expected)) {
            throw new IOException(
                    "The balances are " + Arrays.toString(found) + ", and should be " + Arrays.toString(expected));
        }
    }

    /// A writer, or with a negative number a reader, which reads until its input ends. It prints its number of
    /// reads.
    static final class Client {
        private Client() {}

        public static void main(String[] arguments) throws InterruptedException {
            Map<String, String> settings = new HashMap<>();
            for (int i = 3; i < arguments.length; i += 2) {
                settings.put(arguments[i], arguments[i + 1]);
            }
            int writer = Integer.parseInt(arguments[1]);
            try (Skep skep = Skep.open(Path.of(arguments[0]), settings);
                    Session session = skep.openSession()) {
                System.out.println(
                        writer < 0
                                ? read(session)
                                : write(session, Transfer.of(writer, Integer.parseInt(arguments[2]))));
            }
        }

        private static long write(Session session, List<Transfer> transfers) {
            for (Transfer transfer : transfers) {
                long rows = session.update(transfer.sql());
                if (rows != 2) {
                    throw new IllegalStateException(transfer + " changed " + rows + " rows");
                }
            }
            return 0;
        }

        private static long read(Session session) throws InterruptedException {
            Thread input = Thread.ofPlatform()
                    .daemon()
                    .start(() -> new Scanner(System.in, StandardCharsets.UTF_8).forEachRemaining(_ -> {}));
            long reads = 0;
            do {
                Row row = session.query("SELECT sum(balance), count(*), count(DISTINCT id) FROM accounts")
                        .first()
                        .orElseThrow();
                if (row.getLong(0) != ACCOUNTS * OPENING_BALANCE
                        || row.getLong(1) != ACCOUNTS
                        || row.getLong(2) != ACCOUNTS) {
                    throw new IllegalStateException("The total, the rows and the accounts are " + row);
                }
                reads++;
            } while (!input.join(Duration.ofMillis(PAUSE_MILLIS)));
            return reads;
        }
    }
}
