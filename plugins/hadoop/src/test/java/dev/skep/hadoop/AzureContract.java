package dev.skep.hadoop;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.session.Session;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/// On Azurite, which has Azure's blob service but not its Data Lake service.
abstract class AzureContract extends StoreContract {
    private static final String KEY =
            Base64.getEncoder().encodeToString("skep-test-key".getBytes(StandardCharsets.UTF_8));

    private Server server;
    private String keySetting;

    abstract String scheme();

    @Override
    Map<String, String> start() throws Exception {
        int port = Server.freePorts(1)[0];
        server = new Server(
                folder,
                Map.of("AZURITE_ACCOUNTS", "skeptest:" + KEY),
                List.of(
                        Server.install("azurite"),
                        "--blobHost",
                        "127.0.0.1",
                        "--blobPort",
                        Integer.toString(port),
                        "--inMemoryPersistence",
                        "--disableTelemetry",
                        "--loose",
                        "--skipApiVersionCheck",
                        "--silent"));
        server.awaitLog("successfully listens");
        String account = Server.AZURE_HOST + ":" + port;
        keySetting = "fs.azure.account.key." + account;
        return Map.of(
                "fs.defaultFS",
                scheme() + "://harbor@" + account,
                keySetting,
                KEY,
                "fs.azure.always.use.https",
                "false",
                "fs.azure.account.hns.enabled",
                "false",
                "fs.azure.createRemoteFileSystemDuringInitialization",
                "true",
                "fs.azure.io.retry.max.retries",
                "1");
    }

    @Override
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void neverShowsAKeyThatIsRefused() {
        try (Session other = skep.openSession()) {
            other.set(keySetting, "not a key!");
            assertThatThrownBy(() -> rows(other, "CREATE TABLE denied (id INT)"))
                    .hasMessageContaining(scheme() + "://harbor@")
                    .hasMessageNotContaining("not a key!")
                    .hasNoCause();
        }
    }
}
