package dev.skep.metastore.jdbc;

import dev.skep.testkit.TestDatabase;

class PostgreSqlCatalogTest extends SharedCatalogContract {
    PostgreSqlCatalogTest() {
        super(TestDatabase.POSTGRESQL);
    }
}
