package dev.skep.tables;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// Gives each test a new warehouse, and a folder outside it.
public abstract class SiteTest {
    @TempDir
    protected Path home;

    @TempDir
    protected Path outside;

    protected Site site;

    @BeforeEach
    void openSite() {
        site = new Site(home);
    }

    @AfterEach
    void closeSite() {
        site.close();
    }
}
