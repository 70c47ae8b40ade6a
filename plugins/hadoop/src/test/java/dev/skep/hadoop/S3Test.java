package dev.skep.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import dev.skep.session.Session;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.OpenFile;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/// On SeaweedFS's S3 server.
class S3Test extends StoreContract {
    private static final String ACCESS_KEY = "skep-test-access";
    private static final String SECRET_KEY = "skep-test-secret";

    private Server server;

    @Override
    Map<String, String> start() throws Exception {
        Path identities = Files.writeString(folder.resolve("s3.json"), """
                {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List", "Tagging"],
                  "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
                """.formatted(ACCESS_KEY, SECRET_KEY));
        List<String> command = new ArrayList<>(List.of(
                Server.install("seaweedfs"),
                "server",
                "-s3",
                "-dir=" + folder,
                "-s3.config=" + identities,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=32",
                "-volume.minFreeSpace=100MiB",
                "-s3.port.iceberg=0"));
        List<String> parts = List.of("s3", "filer", "master", "volume");
        int[] ports = Server.freePorts(2 * parts.size());
        for (int i = 0; i < parts.size(); i++) {
            command.add("-" + parts.get(i) + ".port=" + ports[2 * i]);
            command.add("-" + parts.get(i) + ".port.grpc=" + ports[2 * i + 1]);
        }
        server = new Server(folder, Map.of(), command);
        server.awaitLog("Start Seaweed S3 API Server");
        // A bucket is a folder of the filer.
        try (HttpClient http = HttpClient.newHttpClient()) {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + ports[2] + "/buckets/harbor/"))
                    .version(HttpClient.Version.HTTP_1_1)
                    .POST(HttpRequest.BodyPublishers.noBody())
                    .build();
            assertThat(http.send(request, HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(201);
        }
        return Map.of(
                "fs.defaultFS", "s3a://harbor",
                "fs.s3a.endpoint", "http://127.0.0.1:" + ports[0],
                "fs.s3a.endpoint.region", "us-east-1",
                "fs.s3a.path.style.access", "true",
                "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "fs.s3a.access.key", ACCESS_KEY,
                "fs.s3a.secret.key", SECRET_KEY);
    }

    @Override
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void takesS3ForS3a() {
        write("/synonym/inner/f", "1\n");
        sql("CREATE EXTERNAL TABLE synonym (id INT) LOCATION 's3://harbor/synonym/inner'");
        assertThat(sql("SELECT id, INPUT__FILE__NAME FROM synonym")).containsExactly("1 s3://harbor/synonym/inner/f");
        assertThatThrownBy(() -> sql("INSERT OVERWRITE DIRECTORY 's3a://harbor/synonym' SELECT 1"))
                .hasMessageContaining("lies inside it");
    }

    @Test
    void neverReadsAReplacementForTheFileThatWasListed() {
        write("/identity/f", "old");
        FileStatus listed = files.status(root.resolve("/identity/f"));
        try (OpenFile opened = files.open(listed)) {
            write("/identity/f", "new");
            assertThatThrownBy(() -> opened.read(0, 3)).isInstanceOf(SkepException.class);
        }
        assertThat(files.open(listed.location(), listed)).isNull();
    }

    @Test
    void usesASessionsOwnCredentialsAndNeverShowsThem() {
        try (Session other = skep.openSession()) {
            rows(other, "SET fs.s3a.secret.key=not-the-secret");
            assertThat(rows(other, "SET -v")).contains("fs.s3a.secret.key is a hidden config");
            assertThatThrownBy(() -> rows(other, "CREATE TABLE denied (id INT)"))
                    .hasMessageContaining("403")
                    .hasMessageNotContainingAny("not-the-secret", ACCESS_KEY)
                    .hasNoCause();
        }
        sql("CREATE TABLE denied (id INT)");
    }
}
