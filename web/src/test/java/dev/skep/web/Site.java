package dev.skep.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.server.SkepServer;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.sql.ScriptSplitter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/// A real server on free loopback ports, with `admin`, and `ann` who is none.
final class Site implements AutoCloseable {
    static final String PASSWORD = "correct:hörse";

    /// A query of a trillion rows, with no result until its end.
    static final String ENDLESS = "SELECT sum(hash(a.n, b.n, c.n)) FROM numbers a, numbers b, numbers c";

    final Skep skep;
    final SkepServer server;
    final Client admin;
    final Client ann;

    private Site(Path home, boolean asksPasswords, Map<String, String> settings) {
        skep = open(home, settings);
        if (asksPasswords && skep.users().list().isEmpty()) {
            skep.users().add("admin", PASSWORD, true);
            skep.users().add("ann", PASSWORD, false);
        }
        server = SkepServer.start(
                skep, asksPasswords, System.err::println, host -> new WebApp(host, home.resolve("page"), true));
        admin = Client.basic(server.webUrl(), "admin", PASSWORD);
        ann = Client.basic(server.webUrl(), "ann", PASSWORD);
    }

    static Site withPasswords(Path home, Map<String, String> settings) {
        return new Site(home, true, settings);
    }

    static Site trusting(Path home, Map<String, String> settings) {
        return new Site(home, false, settings);
    }

    static Skep open(Path home, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(Map.of(
                "hive.server2.thrift.port", "0",
                "hive.server2.webui.port", "0",
                "hive.server2.graceful.stop.timeout", "0",
                "hive.local.time.zone", "UTC"));
        all.putAll(settings);
        return Skep.open(home, all);
    }

    /// Adds a table of 0 to 9,999 that everyone may read.
    Site withNumbers() {
        sql(
                "CREATE TABLE numbers AS SELECT n FROM (SELECT posexplode(split(space(9999), ' ')) AS (n, blank)) t; GRANT SELECT ON numbers TO ROLE public");
        return this;
    }

    /// Runs a script as `admin`, past the web port.
    void sql(String script) {
        try (Session session = skep.openSession("admin")) {
            ScriptSplitter.split(script).forEach(statement -> session.update(statement.text()));
        }
    }

    /// Waits for what must come about, however slow the machine is.
    static void eventually(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofMinutes(2));
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    @Override
    public void close() {
        server.close();
        skep.close();
    }
}
