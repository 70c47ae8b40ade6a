package dev.skep.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.web.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Calls the API as a script does.
record Client(String url, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Reply(int status, HttpHeaders headers, byte[] bytes) {
        String text() {
            return new String(bytes, StandardCharsets.UTF_8);
        }

        /// The body of a call that must have succeeded.
        JsonNode json() {
            assertThat(status).as(text()).isEqualTo(200);
            return Json.read(text(), JsonNode.class);
        }

        /// The message of a call that must have failed so.
        String refusal(int expected) {
            assertThat(status).as(text()).isEqualTo(expected);
            return Json.read(text(), JsonNode.class).at("/error/message").asText();
        }

        String header(String name) {
            return headers.firstValue(name).orElse("");
        }
    }

    static Client anonymous(String url) {
        return new Client(url, Map.of());
    }

    static Client basic(String url, String user, String password) {
        return anonymous(url)
                .with(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8)));
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /// One member of each item of a list.
    static List<String> each(JsonNode items, String member) {
        return items.valueStream().map(item -> item.get(member).asText()).toList();
    }

    Client with(String header, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(header, value);
        return new Client(url, all);
    }

    Reply get(String path) {
        return call("GET", path, "");
    }

    Reply post(String path, Object body) {
        return call("POST", path, body);
    }

    Reply put(String path, Object body) {
        return call("PUT", path, body);
    }

    Reply delete(String path) {
        return call("DELETE", path, "");
    }

    /// Runs a script to its end.
    JsonNode run(Map<String, Object> start) {
        JsonNode run = post("/api/runs", start).json();
        while (run.get("state").asText().equals("running")) {
            run = get("/api/runs/" + run.get("id").asText() + "?wait=30000").json();
        }
        return run;
    }

    JsonNode run(String sql) {
        return run(Map.of("sql", sql));
    }

    /// The rows of a script's last statement, as JSON.
    String rows(String sql) {
        JsonNode run = run(sql);
        assertThat(run.get("state").asText()).as(run.toString()).isEqualTo("succeeded");
        return run.get("statements")
                .get(run.get("statements").size() - 1)
                .at("/result/rows")
                .toString();
    }

    Reply call(String method, String path, Object body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .method(
                        method,
                        switch (body) {
                            case HttpRequest.BodyPublisher stream -> stream;
                            case String text -> HttpRequest.BodyPublishers.ofString(text);
                            case byte[] bytes -> HttpRequest.BodyPublishers.ofByteArray(bytes);
                            default -> HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body));
                        });
        headers.forEach(request::header);
        try {
            HttpResponse<byte[]> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
