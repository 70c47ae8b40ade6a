package dev.skep.web.http;

import dev.skep.session.Session;
import dev.skep.session.access.Permissions;
import dev.skep.session.settings.HiveSettings;
import dev.skep.session.settings.WebSettings;
import io.javalin.http.Context;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One call of the API by someone who has signed in.
public final class Request {
    /// What a call with nothing to say answers.
    public static final Object DONE = Map.of();

    /// What an endpoint returns when it has written the answer itself.
    public static final Object SENT = new Object();

    /// The most items of any list in one answer.
    public static final int MOST_ITEMS = 10_000;

    private static final int LONGEST_BODY = 8 << 20;

    private final Context context;
    private final Caller caller;
    private final Function<String, Session> opener;
    private @Nullable Session session;

    Request(Context context, Caller caller, Function<String, Session> opener) {
        this.context = context;
        this.caller = caller;
        this.opener = opener;
    }

    public Context context() {
        return context;
    }

    public Caller caller() {
        return caller;
    }

    public String user() {
        return caller.user();
    }

    /// A session under the caller's grants, which ends with the request. It substitutes no variables, so a quoted
    /// name stays what it is.
    public synchronized Session session() {
        if (session == null) {
            session = opener.apply(user());
            session.set(HiveSettings.SUBSTITUTE_VARIABLES.key(), "false");
        }
        return session;
    }

    public Permissions permissions() {
        return session().permissions();
    }

    /// A part of the path.
    public String part(String name) {
        return context.pathParam(name);
    }

    /// Null if the query string lacks it, or it is empty.
    public @Nullable String optional(String name) {
        String value = context.queryParam(name);
        return value == null || value.isEmpty() ? null : value;
    }

    public String text(String name) {
        return Problems.required(optional(name), name);
    }

    public boolean flag(String name) {
        return "true".equals(optional(name));
    }

    /// What names must hold, in lower case. Empty for all.
    public String search() {
        return Objects.requireNonNullElse(optional("search"), "").strip().toLowerCase(Locale.ROOT);
    }

    public int number(String name, int otherwise) {
        String text = optional(name);
        if (text != null && !text.matches("[0-9]{1,9}")) {
            throw Problems.invalid(name + " must be a whole number from 0 to 999999999", null);
        }
        return text == null ? otherwise : Integer.parseInt(text);
    }

    public int offset() {
        return number("offset", 0);
    }

    public int limit(int otherwise) {
        return Math.min(number("limit", otherwise), MOST_ITEMS);
    }

    /// The items that `offset` and `limit` ask for.
    public <T> List<T> page(List<T> all, int usualLimit) {
        int from = Math.min(offset(), all.size());
        return all.subList(from, Math.min(all.size(), from + limit(usualLimit)));
    }

    public <T> T body(Class<T> type) {
        return Json.read(bodyText(), type);
    }

    public String bodyText() {
        return bodyText(context, LONGEST_BODY);
    }

    public static String bodyText(Context context, int limit) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        receive(context, bytes, limit, null);
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw Problems.invalid("The body is not UTF-8", null).causedBy(e);
        }
    }

    /// Streams the body, which is a file, to `out`, and returns its length.
    public long receiveFile(OutputStream out, long limit) {
        return receive(
                context,
                out,
                limit,
                "Use hadoop fs -put, or have the operator raise " + WebSettings.UPLOAD_SIZE.key() + ".");
    }

    private static long receive(Context context, OutputStream out, long limit, @Nullable String hint) {
        long total = 0;
        byte[] buffer = new byte[1 << 14];
        try {
            long stated = context.req().getContentLengthLong();
            while (Math.max(stated, total) <= limit) {
                int count = context.bodyInputStream().read(buffer);
                if (count < 0) {
                    return total;
                }
                out.write(buffer, 0, count);
                total += count;
            }
        } catch (IOException e) {
            throw Problems.invalid("The body was not received in full: " + e.getMessage(), null)
                    .causedBy(e);
        }
        throw Problems.tooLarge("The body is larger than the limit of " + limit + " bytes", hint);
    }

    /// Starts an answer that a browser saves under `name`, and never shows. Flushing or closing the stream only
    /// hands its bytes on: the answer ends with the call, so a short one goes out in one piece, and one that fails
    /// half way can still be broken off.
    public OutputStream download(String name, String contentType) throws IOException {
        context.header(
                "Content-Disposition",
                "attachment; filename=\"" + name.replaceAll("[^\\w.-]", "_") + "\"; filename*=UTF-8''"
                        + URLEncoder.encode(name, StandardCharsets.UTF_8)
                                .replace("+", "%20")
                                .replace("*", "%2A"));
        context.contentType(contentType);
        return new BufferedOutputStream(context.res().getOutputStream(), 1 << 16) {
            @Override
            public synchronized void flush() throws IOException {
                out.write(buf, 0, count);
                count = 0;
            }

            @Override
            public void close() throws IOException {
                flush();
            }
        };
    }

    synchronized void closeSession() {
        if (session != null) {
            session.close();
        }
    }
}
