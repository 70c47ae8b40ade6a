package dev.skep.web.admin;

import dev.skep.server.hive.SessionSummary;
import dev.skep.session.Skep;
import dev.skep.session.history.StatementRecord;
import dev.skep.session.history.Totals;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/// `/metrics`, in Prometheus's text format. It names no user, table or statement, so anyone who signs in may read it.
public final class Metrics {
    private final Skep skep;
    private final Supplier<List<SessionSummary>> sessions;

    public Metrics(Skep skep, Supplier<List<SessionSummary>> sessions) {
        this.skep = skep;
        this.sessions = sessions;
    }

    public void addTo(Routes routes) {
        routes.get("/metrics", request -> {
            request.context()
                    .contentType("text/plain; version=0.0.4; charset=utf-8")
                    .result(text());
            return Request.SENT;
        });
    }

    static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private String text() {
        StringBuilder out = new StringBuilder();
        Totals totals = skep.history().totals();
        describe(out, "skep_statements_total", "Statements that have ended in this server.");
        for (StatementRecord.State state : List.of(
                StatementRecord.State.SUCCEEDED, StatementRecord.State.FAILED, StatementRecord.State.CANCELLED)) {
            out.append("skep_statements_total{state=\"" + state.name().toLowerCase(Locale.ROOT) + "\"} "
                    + totals.count(state) + "\n");
        }
        add(out, "skep_statement_seconds_total", "The time that those took.", totals.seconds());
        add(
                out,
                "skep_statements_running",
                "Statements that run now, in any process of this home.",
                skep.history().running(null).size());
        add(out, "skep_sessions", "Open sessions of all ports.", sessions.get().size());
        Skep.MemoryUse memory = skep.memoryUse();
        add(out, "skep_memory_limit_bytes", "What operators and the column cache may hold.", memory.limit());
        add(out, "skep_memory_operators_bytes", "What operators hold.", memory.operators());
        add(out, "skep_memory_cache_bytes", "What the column cache holds.", memory.cache());
        add(
                out,
                "skep_spool_bytes",
                "The disk that unread results take.",
                skep.spool().used());
        add(
                out,
                "skep_spool_limit_bytes",
                "The disk that they may take, or 0 for any.",
                skep.spool().limit());
        add(out, "skep_heap_bytes", "Java's heap in use, garbage included.", heapInUse());
        add(
                out,
                "skep_gc_seconds_total",
                "The time spent collecting garbage.",
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                                .mapToLong(collector -> Math.max(0, collector.getCollectionTime()))
                                .sum()
                        / 1000.0);
        ProcessHandle.Info process = ProcessHandle.current().info();
        process.totalCpuDuration()
                .ifPresent(cpu ->
                        add(out, "process_cpu_seconds_total", "The processor time used.", cpu.toMillis() / 1000.0));
        process.startInstant()
                .ifPresent(start -> add(
                        out,
                        "process_start_time_seconds",
                        "When the server started, since 1970.",
                        start.getEpochSecond()));
        return out.toString();
    }

    private static void add(StringBuilder out, String name, String help, Number value) {
        describe(out, name, help);
        out.append(name + " " + value + "\n");
    }

    private static void describe(StringBuilder out, String name, String help) {
        out.append("# HELP " + name + " " + help + "\n# TYPE " + name
                + (name.endsWith("_total") ? " counter\n" : " gauge\n"));
    }
}
