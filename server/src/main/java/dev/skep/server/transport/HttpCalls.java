package dev.skep.server.transport;

import dev.skep.core.error.SkepException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import org.apache.thrift.TException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/// Thrift over HTTP: a call in each POST, from a user whom Basic authentication names.
final class HttpCalls extends Handler.Abstract {

    private final CallHandler handler;
    private final ThriftPort.Rules rules;

    HttpCalls(CallHandler handler, ThriftPort.Rules rules) {
        this.handler = handler;
        this.rules = rules;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) throws IOException, TException {
        String path = Request.getPathInContext(request);
        if (!HttpMethod.POST.is(request.getMethod()) || !(path + "/").startsWith("/" + rules.httpPath() + "/")) {
            String advice = "This port serves Thrift. Connect with transportMode=http;httpPath=" + rules.httpPath();
            return refuse(response, HttpStatus.NOT_FOUND_404, advice, done);
        }
        // Or any web page could run statements on a server that trusts its loopback.
        if (request.getHeaders().contains(HttpHeader.ORIGIN)) {
            return refuse(response, HttpStatus.FORBIDDEN_403, "Web pages may not call this port", done);
        }
        // A call may wait long for its statement. Reads and writes still time out.
        request.addIdleTimeoutListener(_ -> false);
        InetSocketAddress remote =
                (InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress();
        Caller caller = new Caller(remote.getAddress(), rules.passwords());
        Call call;
        try {
            BasicCredentials.in(request.getHeaders().get(HttpHeader.AUTHORIZATION))
                    .ifPresent(given -> caller.signIn(given.user(), given.password()));
            if (!caller.isAdmitted()) {
                return challenge(response, "A user and password are needed", done);
            }
            call = CallReader.read(new BufferedInputStream(Content.Source.asInputStream(request)), caller);
        } catch (SkepException refusal) {
            return challenge(response, refusal.getMessage(), done);
        } catch (ProtocolException | EOFException _) {
            return refuse(response, HttpStatus.BAD_REQUEST_400, "The body is not a call in binary Thrift", done);
        }
        Reply reply = Reply.to(call, caller, handler);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/x-thrift");
        response.getHeaders().put(HttpHeader.CONTENT_LENGTH, reply.length());
        try (OutputStream out = Content.Sink.asOutputStream(response)) {
            reply.sendTo(out);
        }
        done.succeeded();
        reply.sent();
        return true;
    }

    private static boolean challenge(Response response, String reason, Callback done) {
        response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"Skep\", charset=\"UTF-8\"");
        return refuse(response, HttpStatus.UNAUTHORIZED_401, reason, done);
    }

    private static boolean refuse(Response response, int status, String reason, Callback done) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
        Content.Sink.write(response, true, reason + "\n", done);
        return true;
    }
}
