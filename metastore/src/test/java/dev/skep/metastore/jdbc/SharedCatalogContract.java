package dev.skep.metastore.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Home;
import dev.skep.metastore.MetastoreSettings;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Skew;
import dev.skep.metastore.Table;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.testkit.Relay;
import dev.skep.testkit.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// All that the embedded metastore must do, on a database server, and what only a shared one must.
@Tag("peers")
abstract class SharedCatalogContract extends SqlCatalogTest {
    private final TestDatabase server;
    private final Settings settings;

    SharedCatalogContract(TestDatabase server) {
        this.server = server;
        settings = new Settings(server.fresh());
    }

    @Override
    SqlCatalog open() {
        return SqlCatalog.shared(settings, folder);
    }

    @Override
    Sql connect() {
        return Servers.open(settings);
    }

    @Override
    void upgrade() {
        SqlCatalog.upgradeShared(settings);
    }

    @Test
    void anOlderSchemaWaitsToBeUpgraded() {
        writeVersion1();
        assertThatThrownBy(this::open)
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.hint()).contains("skep metastore upgrade"));
        assertThat(SqlCatalog.upgradeShared(settings)).isEqualTo(1);
        assertThat(SqlCatalog.upgradeShared(settings)).isEqualTo(Schema.VERSION);
    }

    @Test
    void aLostConnectionFailsOneChangeAndTheNextReconnects() throws IOException {
        try (Relay relay = new Relay(server.port());
                Catalog catalog = SqlCatalog.shared(new Settings(server.fresh(relay.port())), folder)) {
            catalog.createDatabase(SALES);
            assertThatThrownBy(() -> catalog.atomically(() -> {
                        catalog.createTable(orders("lost"));
                        catalog.requireTable("sales", "lost");
                        relay.cut();
                    }))
                    .isInstanceOf(SkepException.class)
                    .hasMessageContaining("cannot be used");
            assertThatThrownBy(catalog::databaseNames).isInstanceOf(SkepException.class);
            relay.mend();
            catalog.createTable(orders("kept"));

            // A connection that dies while it is idle fails nothing.
            relay.cut();
            relay.mend();
            assertThat(catalog.tables("sales")).containsOnlyKeys("kept");
        }
    }

    @Test
    void locksKeepOthersOutAndDieWithTheirHolder() throws IOException {
        try (Relay relay = new Relay(server.port())) {
            Settings relayed = new Settings(server.fresh(relay.port()));
            Settings direct = relayed.with(
                    MetastoreSettings.URL.key(),
                    relayed.get(MetastoreSettings.URL).replace(":" + relay.port(), ":" + server.port()));
            try (Catalog first = SqlCatalog.shared(relayed, folder);
                    Catalog second = SqlCatalog.shared(direct, folder);
                    Catalog unrelated = open()) {
                SharedLocks own = first.commitRecords().orElseThrow().locks();
                SharedLocks other = second.commitRecords().orElseThrow().locks();
                own.lock("a", () -> {}).close();
                other.tryLock("a").orElseThrow().close();

                SharedLocks.Held held = own.lock("a", () -> {});
                held.check();
                assertThat(own.tryLock("a")).isEmpty();
                assertThat(other.tryLock("a")).isEmpty();
                assertThat(other.tryLock("b")).isPresent();
                assertThat(unrelated.commitRecords().orElseThrow().locks().tryLock("a"))
                        .isPresent();

                relay.cut();
                other.lock("a", () -> {}).close();
                relay.mend();
                assertThatThrownBy(held::check).isInstanceOf(SkepException.class);
                held.close();
                assertThat(own.tryLock("a")).isPresent();
            }
        }
    }

    @Test
    void manyPartitionsTakeFewRoundTrips() throws IOException {
        try (Relay relay = new Relay(server.port());
                Catalog catalog = SqlCatalog.shared(new Settings(server.fresh(relay.port())), folder)) {
            catalog.createDatabase(SALES);
            Table table = catalog.createTable(
                    orders("orders").withStorage(orders("orders").storage().withSkew(Skew.NONE)));
            List<Partition> partitions = java.util.stream.IntStream.range(0, 2000)
                    .mapToObj(i -> Partition.of(table, List.of("d", "" + i)))
                    .toList();
            int before = relay.roundTrips();
            catalog.putPartitions(table, partitions);
            assertThat(catalog.partitions(table)).hasSize(2000);
            catalog.dropTable(table);
            assertThat(relay.roundTrips() - before).isLessThan(500);
        }
    }

    @Test
    void aTableKnowsWhichHomeChoseItsFolder() {
        try (Catalog own = open();
                Catalog other = SqlCatalog.shared(settings, folder.resolve("other"))) {
            own.createDatabase(SALES);
            Table table = own.createTable(orders("orders"));
            other.alterTable(table.withParameters(Map.of()));
            assertThat(own.foreignHome(table)).isEmpty();
            assertThat(other.foreignHome(table)).contains(Home.of(folder));

            other.alterTable(table.withStorage(table.storage().withLocation("/mine")));
            assertThat(other.foreignHome(table)).isEmpty();
        }
    }

    @Test
    void aWrongPasswordIsNamedButNotShown() {
        assertThatThrownBy(() -> SqlCatalog.shared(settings.with(MetastoreSettings.PASSWORD.key(), "mistaken"), folder))
                .hasMessageNotContaining("mistaken")
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.hint()).contains("ConnectionPassword"));
    }

    @Test
    void thePasswordMayLieInHadoopsKeyStore() throws Exception {
        KeyStore store = KeyStore.getInstance("jceks");
        store.load(null, null);
        store.setKeyEntry(
                MetastoreSettings.PASSWORD.key(),
                new SecretKeySpec(TestDatabase.PASSWORD.getBytes(StandardCharsets.UTF_8), "AES"),
                "none".toCharArray(),
                null);
        try (OutputStream out = Files.newOutputStream(folder.resolve("hive.jceks"))) {
            store.store(out, "none".toCharArray());
        }
        Settings stored = settings.with(MetastoreSettings.PASSWORD.key(), "")
                .with("hadoop.security.credential.provider.path", "jceks://file" + folder.resolve("hive.jceks"));
        try (Catalog catalog = SqlCatalog.shared(stored, folder)) {
            assertThat(catalog.databaseNames()).isEmpty();
        }
    }

    @Test
    void theOptionsOfHivesUrlsAreTaken() {
        String url = settings.get(MetastoreSettings.URL)
                + "&useSSL=false&autoReconnect=true&useUnicode=true\n   &characterEncoding=latin1&serverTimezone=UTC&allowPublicKeyRetrieval=true";
        try (Catalog catalog = SqlCatalog.shared(settings.with(MetastoreSettings.URL.key(), url), folder)) {
            catalog.createDatabase(SALES);
            Table table = catalog.createTable(orders("orders"));
            assertThat(catalog.reload(table)).contains(table);
        }
    }
}
