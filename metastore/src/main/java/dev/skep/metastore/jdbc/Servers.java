package dev.skep.metastore.jdbc;

import dev.skep.core.settings.Settings;
import dev.skep.metastore.MetastoreSettings;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import javax.net.ssl.SSLException;
import org.mariadb.jdbc.Configuration;

/// Connects to MySQL, MariaDB and PostgreSQL, as a `hive-site.xml` written for Hive describes them.
public final class Servers {
    private static final int CONNECT_SECONDS = 10;
    /// Longer than any wait for a lock, so that only a silent server reaches it.
    private static final int ANSWER_SECONDS = Connector.LOCK_WAIT_SECONDS + 30;

    /// Options of MySQL's own driver that mean something else to MariaDB's, or would change what statements do.
    private static final List<String> DROPPED_OPTIONS = List.of(
            "useSSL",
            "useSsl",
            "requireSSL",
            "verifyServerCertificate",
            "sslMode",
            "sessionVariables",
            "serverTimezone",
            "connectionTimeZone",
            "useAffectedRows",
            "autocommit");

    private static final int MOST_MYSQL_IDLE_SECONDS = 2_147_483;

    private Servers() {}

    public static Sql open(Settings settings) {
        return new Sql(connector(settings), false);
    }

    static Connector connector(Settings settings) {
        ServerUrl url = ServerUrl.parse(settings.get(MetastoreSettings.URL));
        Properties account = new Properties();
        if (!settings.get(MetastoreSettings.USER).isEmpty()) {
            account.setProperty("user", settings.get(MetastoreSettings.USER));
        }
        account.setProperty(
                "password",
                CredentialStores.find(settings, MetastoreSettings.PASSWORD.key())
                        .orElse(settings.get(MetastoreSettings.PASSWORD)));
        return new Connector(
                url.dialect(),
                url.toString(),
                url.dialect() == Dialect.MYSQL ? () -> mysql(url, account) : () -> postgresql(url, account));
    }

    /// Tries the hosts in turn. The driver's own failover would replace a connection unnoticed, without its locks.
    private static Connection mysql(ServerUrl url, Properties account) throws SQLException {
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
        Properties options = new Properties();
        options.putAll(account);
        options.setProperty("connectTimeout", CONNECT_SECONDS + "000");
        options.setProperty("socketTimeout", ANSWER_SECONDS + "000");
        options.putAll(url.options());
        DROPPED_OPTIONS.forEach(options::remove);
        options.setProperty("allowLocalInfile", "false");
        options.setProperty(
                "initSql",
                "SET SESSION sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', innodb_lock_wait_timeout = "
                        + Connector.LOCK_WAIT_SECONDS + ", wait_timeout = " + MOST_MYSQL_IDLE_SECONDS);
        options.setProperty("transactionIsolation", "REPEATABLE-READ");
        SQLException failure = null;
        for (String host : url.hosts()) {
            for (String mode : tlsModes(url)) {
                options.setProperty("sslMode", mode);
                try {
                    return org.mariadb.jdbc.Driver.connect(
                            Configuration.parse("jdbc:mariadb://" + host + "/" + url.database(), options));
                } catch (SQLException e) {
                    failure = e;
                    if (!String.valueOf(e.getMessage()).contains("ssl not enabled")
                            && !(e.getCause() instanceof SSLException)) {
                        break;
                    }
                }
            }
        }
        throw Objects.requireNonNull(failure);
    }

    /// MariaDB's names for what the URL asks of MySQL's driver, which encrypts if it can and verifies only if told to.
    private static List<String> tlsModes(ServerUrl url) {
        String asked = url.options().get("sslMode");
        if (asked == null) {
            boolean off = "false"
                    .equalsIgnoreCase(
                            url.options().getOrDefault("useSSL", url.options().get("useSsl")));
            asked = off
                    ? "disabled"
                    : url.flag("verifyServerCertificate")
                            ? "verify_ca"
                            : url.flag("requireSSL") || url.flag("useSSL") || url.flag("useSsl")
                                    ? "required"
                                    : "preferred";
        }
        return switch (asked.toLowerCase(Locale.ROOT)) {
            case "preferred" -> List.of("trust", "disable");
            case "disabled" -> List.of("disable");
            case "required" -> List.of("trust");
            case "verify_ca" -> List.of("verify-ca");
            case "verify_identity" -> List.of("verify-full");
            default -> List.of(asked);
        };
    }

    private static Connection postgresql(ServerUrl url, Properties account) throws SQLException {
        Connection connection;
        try {
            connection = postgresql(url, url.database(), account);
        } catch (SQLException e) {
            if (!"3D000".equals(e.getSQLState()) || !url.flag("createDatabaseIfNotExist")) {
                throw e;
            }
            createPostgresqlDatabase(url, account);
            connection = postgresql(url, url.database(), account);
        }
        try (Statement statement = connection.createStatement()) {
            // Keepalives let the server free the locks of a host that has vanished.
            statement.execute("SET lock_timeout = '" + Connector.LOCK_WAIT_SECONDS
                    + "s'; SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10");
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    private static Connection postgresql(ServerUrl url, String database, Properties account) throws SQLException {
        Properties options = new Properties();
        options.putAll(account);
        options.setProperty("connectTimeout", Integer.toString(CONNECT_SECONDS));
        options.setProperty("socketTimeout", Integer.toString(ANSWER_SECONDS));
        options.setProperty("tcpKeepAlive", "true");
        options.setProperty("ApplicationName", "Skep");
        options.setProperty("reWriteBatchedInserts", "true");
        options.setProperty("logServerErrorDetail", "false");
        options.putAll(url.options());
        String address = "jdbc:postgresql://" + String.join(",", url.hosts()) + "/"
                + URLEncoder.encode(database, StandardCharsets.UTF_8);
        return Objects.requireNonNull(new org.postgresql.Driver().connect(address, options));
    }

    private static void createPostgresqlDatabase(ServerUrl url, Properties account) throws SQLException {
        try (Connection connection = postgresql(url, "postgres", account);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE \"" + url.database().replace("\"", "\"\"")
                    + "\" TEMPLATE template0 ENCODING 'UTF8' LC_COLLATE 'C' LC_CTYPE 'C'");
        } catch (SQLException e) {
            // Another process has just made it.
            if (!"42P04".equals(e.getSQLState()) && !"23505".equals(e.getSQLState())) {
                throw e;
            }
        }
    }
}
