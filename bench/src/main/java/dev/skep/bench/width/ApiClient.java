package dev.skep.bench.width;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.bench.engine.ServerProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/// The JSON API, with a call of `/api/query` for each script.
final class ApiClient implements Client {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpRequest.Builder query;

    ApiClient(ServerProcess server) throws IOException {
        this.query = server.request("/api/query", "admin", server.password());
    }

    @Override
    public Tally run(List<String> scripts) throws IOException, InterruptedException {
        Tally all = Tally.NONE;
        for (String script : scripts) {
            HttpResponse<InputStream> response = http.send(
                    query.POST(HttpRequest.BodyPublishers.ofString(script)).build(),
                    HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                if (response.statusCode() != 200) {
                    throw new IOException(new String(body.readAllBytes(), UTF_8));
                }
                all = all.plus(tally(new Lines(body)));
            }
        }
        return all;
    }

    /// Each row is an object on a line of its own.
    private static Tally tally(Lines lines) throws IOException {
        long rows = 0;
        long sum = 0;
        while (lines.next()) {
            int colon = lines.indexOf(':');
            if (colon >= 0) {
                rows++;
                sum += lines.number(colon + 1);
            }
        }
        return new Tally(rows, sum);
    }

    @Override
    public void close() {
        http.close();
    }
}
