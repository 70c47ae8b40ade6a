package dev.skep.bench.server;

import dev.skep.bench.TemporaryFolder;
import dev.skep.bench.Timings;
import dev.skep.bench.engine.ServerProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Keeps Skep's server busy through Hive's JDBC driver, and checks every row and the server's memory.
@Command(
        name = "load",
        description = "Times a small query beside a long one, then keeps the server busy with many clients.",
        showDefaultValues = true)
public final class Load implements Callable<Integer> {
    private static final String SMALL = "SELECT count(*) FROM digits GROUP BY n % 10";
    private static final String LONG = "SELECT a.kind, sum(hash(a.id, b.id)) FROM facts a, facts b GROUP BY a.kind";
    private static final int SAMPLES = 10;
    private static final double MOST_SLOWDOWN = 10;

    /// Of the live heap over the last two thirds of the run. The first third fills the caches.
    private static final double MOST_GROWTH = 1.15;

    private record Seat(int number, Connection connection) {}

    private final BlockingQueue<Seat> seats = new LinkedBlockingQueue<>();
    private final Queue<Exception> faults = new ConcurrentLinkedQueue<>();
    private final AtomicLong steps = new AtomicLong();

    /// Memory is measured between statements, when what is left is what the server keeps.
    private final ReadWriteLock pause = new ReentrantReadWriteLock(true);

    private volatile boolean over;

    @Option(names = "--sessions", description = "Open sessions, which the clients use in turn.")
    private int sessions = 200;

    @Option(names = "--clients", description = "Clients that are always busy.")
    private int clients = 32;

    @Option(names = "--seconds", description = "How long they are.")
    private int seconds = 300;

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (clients < 1 || sessions < clients || seconds < 1) {
            throw new IllegalArgumentException(
                    "--clients and --seconds must be above 0, and --sessions at least --clients");
        }
        try (TemporaryFolder work = TemporaryFolder.create();
                ServerProcess server = ServerProcess.skep(work.path());
                Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            for (String setup : LoadClient.SETUP) {
                statement.execute(setup);
            }
            boolean fair = slowdown(server, statement) <= MOST_SLOWDOWN;
            boolean flat = growth(server) <= MOST_GROWTH;
            faults.stream().limit(10).forEach(System.out::println);
            System.out.printf("%d errors or wrong answers; memory is %s%n", faults.size(), flat ? "flat" : "growing");
            return fair && flat && faults.isEmpty() ? 0 : 1;
        }
    }

    private double slowdown(ServerProcess server, Statement statement)
            throws SQLException, IOException, InterruptedException {
        timeSmall(statement, Duration.ofSeconds(6));
        double[] idle = timeSmall(statement, Duration.ofSeconds(2));
        try (Connection other = server.connect();
                Statement slow = other.createStatement()) {
            FutureTask<Boolean> running = new FutureTask<>(() -> slow.execute(LONG));
            Thread.ofPlatform().start(running);
            Thread.sleep(Duration.ofSeconds(1));
            double[] beside = timeSmall(statement, Duration.ofSeconds(3));
            if (running.isDone()) {
                faults.add(new SQLException("The long query ended too soon"));
            }
            slow.cancel();
            try {
                running.get();
            } catch (ExecutionException _) {
                // It was cancelled.
            }
            double slowdown = Timings.median(beside) / Timings.median(idle);
            System.out.printf(
                    Locale.ROOT,
                    "A small query takes %.1f ms alone and %.1f ms beside a long one: %.1fx (95th percentile %.1f ms)%n",
                    Timings.median(idle),
                    Timings.median(beside),
                    slowdown,
                    beside[beside.length * 95 / 100]);
            return slowdown;
        }
    }

    /// Milliseconds, sorted.
    private static double[] timeSmall(Statement statement, Duration period) throws SQLException {
        List<Double> times = new ArrayList<>();
        for (long start = System.nanoTime(), before = start;
                before - start < period.toNanos();
                before = System.nanoTime()) {
            LoadClient.expect(statement, SMALL, 10, _ -> 100);
            times.add((System.nanoTime() - before) / 1e6);
        }
        return times.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    }

    private double growth(ServerProcess server) throws SQLException, IOException, InterruptedException {
        for (int number = 0; number < sessions; number++) {
            Seat seat = new Seat(number, server.connect());
            try (Statement statement = seat.connection.createStatement()) {
                statement.execute("SET hivevar:me=" + number);
            }
            seats.add(seat);
        }
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < clients; number++) {
            LoadClient client = new LoadClient(server, number);
            threads.add(Thread.ofPlatform().daemon().start(() -> work(client)));
        }
        long[] live = new long[SAMPLES];
        for (int sample = 0; sample < SAMPLES; sample++) {
            Thread.sleep(Duration.ofSeconds(seconds).dividedBy(SAMPLES));
            pause.writeLock().lock();
            try {
                live[sample] = server.liveBytes();
                System.out.printf(
                        Locale.ROOT,
                        "%4d s  %,9d steps  %5d MB live  %5d MB resident%n",
                        seconds * (sample + 1) / SAMPLES,
                        steps.get(),
                        live[sample] >> 20,
                        server.residentBytes() >> 20);
            } finally {
                pause.writeLock().unlock();
            }
        }
        over = true;
        for (Thread thread : threads) {
            thread.join();
        }
        for (Seat seat : seats) {
            seat.connection.close();
        }
        return (double) live[SAMPLES - 1] / live[SAMPLES / 3];
    }

    private void work(LoadClient client) {
        while (!over) {
            Seat seat = seats.remove();
            pause.readLock().lock();
            try {
                client.step(seat.connection, seat.number);
                steps.incrementAndGet();
            } catch (SQLException | IOException | RuntimeException e) {
                faults.add(e);
            } finally {
                pause.readLock().unlock();
                seats.add(seat);
            }
        }
    }
}
