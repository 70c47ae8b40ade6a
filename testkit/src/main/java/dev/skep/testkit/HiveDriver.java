package dev.skep.testkit;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/// A release of Hive's own JDBC driver, fetched on first use and kept apart from Skep's libraries.
public final class HiveDriver {
    private final ClassLoader loader;
    private final Driver driver;

    public HiveDriver(String version) {
        try {
            URL jar = Peer.install("hive-jdbc-" + version).toUri().toURL();
            loader = new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
            driver = (Driver) loader.loadClass("org.apache.hive.jdbc.HiveDriver")
                    .getConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Hive's driver " + version + " cannot be loaded", e);
        }
    }

    public Connection connect(String url, String user, String password) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("user", user, "password", password));
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return driver.connect(url, properties);
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
