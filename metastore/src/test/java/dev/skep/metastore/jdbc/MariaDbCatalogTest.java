package dev.skep.metastore.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.metastore.Catalog;
import dev.skep.testkit.TestDatabase;
import org.junit.jupiter.api.Test;

/// `-Dskep.test.mysql` runs these on MySQL itself.
class MariaDbCatalogTest extends SharedCatalogContract {
    MariaDbCatalogTest() {
        super(System.getProperty("skep.test.mysql") == null ? TestDatabase.MARIADB : TestDatabase.MYSQL);
    }

    @Test
    void anInterruptedMigrationIsFinished() {
        writeVersion1();
        try (Sql sql = connect()) {
            sql.update(Schema.statements("schema-2/admin.sql").getFirst());
        }
        upgrade();
        try (Catalog catalog = open()) {
            assertThat(catalog.tables("sales")).containsOnlyKeys("orders");
        }
    }
}
