package dev.skep.hivemetastore.client;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.apache.thrift.transport.layered.TFramedTransport;

/// Calls to a Hive metastore, over pooled connections to the first of its addresses that answers. Thread-safe.
final class Connections implements AutoCloseable {
    interface Call<T> {
        T on(Client client) throws TException;
    }

    interface Change {
        void on(Client client) throws TException;
    }

    private static final int USUAL_PORT = 9083;
    private static final int CONNECT_MILLIS = 10_000;
    private static final int MOST_IDLE = 8;

    private final ClientSettings settings;
    private final List<URI> addresses = new ArrayList<>();
    private final Deque<Client> idle = new ConcurrentLinkedDeque<>();
    private volatile int preferred;

    Connections(ClientSettings settings) {
        this.settings = settings;
        for (String address : settings.uris().split(",", 0)) {
            addresses.add(parse(address.strip()));
        }
    }

    /// A call that changes nothing, and so is made again if its connection fails.
    <T> T ask(Call<T> call) {
        try {
            return attempts(call);
        } catch (TException e) {
            throw failure(e);
        }
    }

    /// As [#ask], but empty if the metastore has no such thing.
    <T> Optional<T> find(Call<T> call) {
        try {
            return Optional.of(attempts(call));
        } catch (NoSuchObjectException _) {
            return Optional.empty();
        } catch (TException e) {
            throw failure(e);
        }
    }

    /// Made once: if the connection fails, nobody knows whether it took effect.
    void change(Change change) {
        try {
            once(client -> {
                change.on(client);
                return true;
            });
        } catch (TException e) {
            throw failure(e);
        }
    }

    /// Whether the call that failed so is known to have changed nothing.
    static boolean wasRefused(RuntimeException failure) {
        return !(failure.getCause() instanceof TException cause && isBroken(cause));
    }

    @Override
    public void close() {
        for (Client client = idle.poll(); client != null; client = idle.poll()) {
            disconnect(client);
        }
    }

    private <T> T attempts(Call<T> call) throws TException {
        for (int attempt = 0; ; attempt++) {
            try {
                return once(call);
            } catch (TTransportException e) {
                if (attempt == addresses.size() || e.getCause() instanceof SocketTimeoutException) {
                    throw e;
                }
            }
        }
    }

    private <T> T once(Call<T> call) throws TException {
        Client client = idle.poll() instanceof Client waiting ? waiting : connect();
        boolean reusable = false;
        try {
            T result = call.on(client);
            reusable = true;
            return result;
        } catch (TException e) {
            reusable = !isBroken(e) && !(e instanceof TApplicationException);
            if (isBroken(e)) {
                close();
            }
            throw e;
        } finally {
            if (reusable && idle.size() < MOST_IDLE) {
                idle.push(client);
            } else {
                disconnect(client);
            }
        }
    }

    private Client connect() {
        StringJoiner reasons = new StringJoiner("; ");
        int first = preferred;
        for (int i = 0; i < addresses.size(); i++) {
            int index = (first + i) % addresses.size();
            try {
                Client client = connect(addresses.get(index));
                preferred = index;
                return client;
            } catch (IOException | TException | GeneralSecurityException e) {
                reasons.add(addresses.get(index) + " ("
                        + (e instanceof UnknownHostException ? "no such host" : reason(e)) + ")");
            }
        }
        throw new SkepException(
                ErrorCode.METASTORE,
                "No Hive metastore answers at " + reasons,
                "Check hive.metastore.uris, and that the service is running. One that needs Kerberos cannot be used.");
    }

    private Client connect(URI address) throws IOException, TException, GeneralSecurityException {
        Socket socket = settings.usesTls() ? tlsSocket() : new Socket();
        try {
            socket.connect(
                    new InetSocketAddress(address.getHost(), address.getPort() < 0 ? USUAL_PORT : address.getPort()),
                    CONNECT_MILLIS);
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true);
            TConfiguration limits =
                    new TConfiguration(Integer.MAX_VALUE, Integer.MAX_VALUE, TConfiguration.DEFAULT_RECURSION_DEPTH);
            TTransport transport = new TIOStreamTransport(
                    limits,
                    new BufferedInputStream(socket.getInputStream()),
                    new BufferedOutputStream(socket.getOutputStream()));
            if (settings.isFramed()) {
                transport = new TFramedTransport(transport, Integer.MAX_VALUE);
            }
            Client client =
                    new Client(settings.isCompact() ? new TCompactProtocol(transport) : new TBinaryProtocol(transport));
            // The service makes folders as this user. The call also shows that it is a metastore that listens.
            socket.setSoTimeout(addresses.size() == 1 ? 6 * CONNECT_MILLIS : CONNECT_MILLIS);
            client.set_ugi(settings.user(), List.of());
            socket.setSoTimeout(settings.answerMillis());
            return client;
        } catch (IOException | TException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    private Socket tlsSocket() throws IOException, GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        String file = settings.trustStore();
        trust.init(
                file.isEmpty()
                        ? null
                        : KeyStore.getInstance(
                                new File(file), settings.trustStorePassword().toCharArray()));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket();
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }

    private static void disconnect(Client client) {
        client.getInputProtocol().getTransport().close();
    }

    private static boolean isBroken(TException failure) {
        return failure instanceof TTransportException || failure instanceof TProtocolException;
    }

    private SkepException failure(TException cause) {
        String name = "Hive metastore " + addresses.get(preferred);
        return (isBroken(cause)
                        ? new SkepException(
                                ErrorCode.METASTORE,
                                "The connection to the " + name + " was lost: " + reason(cause),
                                "The next statement connects again.")
                        : new SkepException(ErrorCode.METASTORE, "The " + name + " refused: " + reason(cause)))
                .causedBy(cause);
    }

    /// Hive's messages may go on with a stack trace.
    private static String reason(Exception failure) {
        return failure.getMessage() == null
                ? failure.getClass().getSimpleName()
                : failure.getMessage().lines().findFirst().orElse("");
    }

    private static URI parse(String address) {
        try {
            URI uri = new URI(address);
            if ("thrift".equalsIgnoreCase(uri.getScheme()) && uri.getHost() != null) {
                return uri;
            }
            throw new URISyntaxException(address, "It is not thrift://host:port");
        } catch (URISyntaxException e) {
            throw new SkepException(
                            ErrorCode.INVALID_SETTING,
                            "hive.metastore.uris cannot hold '" + address + "'",
                            "Write each address as thrift://host:9083, with commas between them.")
                    .causedBy(e);
        }
    }
}
