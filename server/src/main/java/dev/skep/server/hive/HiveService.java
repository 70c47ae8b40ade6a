package dev.skep.server.hive;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.server.transport.Call;
import dev.skep.server.transport.CallHandler;
import dev.skep.server.transport.Caller;
import dev.skep.server.transport.Reply;
import dev.skep.session.Cursor;
import dev.skep.session.settings.ServerSettings;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.apache.hive.service.rpc.thrift.TCancelDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetQueryIdResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRenewDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TSetClientInfoReq;
import org.apache.hive.service.rpc.thrift.TSetClientInfoResp;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;

/// The methods of `TCLIService`.
public final class HiveService implements CallHandler {
    /// In characters.
    static final int LONGEST_STATEMENT = 16 << 20;

    private static final TProtocolVersion NEWEST = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V11;
    private static final short FETCH_LOG = 1;
    private static final int LONGEST_APPLICATION_NAME = 200;

    private final Sessions sessions;
    private final boolean closesOnDisconnect;

    public HiveService(Sessions sessions, Settings settings) {
        this.sessions = sessions;
        this.closesOnDisconnect = settings.get(ServerSettings.CLOSE_ON_DISCONNECT);
    }

    @Override
    public void answer(Caller caller, Call call, Reply reply) throws TException {
        try (Exchange exchange = new Exchange(sessions, caller, call, reply)) {
            dispatch(exchange);
        }
    }

    @Override
    public boolean needsConnection(Caller caller) {
        return !sessions.openedBy(caller).isEmpty();
    }

    @Override
    public void disconnected(Caller caller) {
        if (closesOnDisconnect) {
            sessions.closeOpenedBy(caller);
        }
    }

    private void dispatch(Exchange exchange) throws TException {
        switch (exchange.call().method()) {
            case "OpenSession" -> openSession(exchange);
            case "CloseSession" ->
                exchange.serve(
                        new TCloseSessionReq(),
                        new TCloseSessionResp(),
                        (request, _) -> sessions.close(exchange.session(request.getSessionHandle())));
            case "SetClientInfo" ->
                exchange.serve(
                        new TSetClientInfoReq(),
                        new TSetClientInfoResp(),
                        (request, _) -> setClientInfo(exchange.session(request.getSessionHandle()), request));
            case "GetInfo" -> getInfo(exchange);
            case "ExecuteStatement" ->
                exchange.serve(
                        new TExecuteStatementReq(),
                        new TExecuteStatementResp(),
                        (request, response) -> response.setOperationHandle(
                                execute(exchange.session(request.getSessionHandle()), request)));
            case "GetOperationStatus" ->
                exchange.serve(
                        new TGetOperationStatusReq(),
                        new TGetOperationStatusResp(),
                        (request, response) -> exchange.operation(request.getOperationHandle())
                                .report(response, request.isGetProgressUpdate()));
            case "GetResultSetMetadata" ->
                exchange.serve(
                        new TGetResultSetMetadataReq(),
                        new TGetResultSetMetadataResp(),
                        (request, response) -> response.setSchema(
                                exchange.operation(request.getOperationHandle()).schema()));
            case "FetchResults" -> fetch(exchange);
            case "CancelOperation" ->
                exchange.serve(
                        new TCancelOperationReq(),
                        new TCancelOperationResp(),
                        (request, _) ->
                                exchange.operation(request.getOperationHandle()).cancel());
            case "CloseOperation" ->
                exchange.serve(
                        new TCloseOperationReq(),
                        new TCloseOperationResp(),
                        (request, _) ->
                                exchange.operation(request.getOperationHandle()).close());
            case "GetQueryId" -> getQueryId(exchange);
            case "GetDelegationToken" -> refuse(exchange, new TGetDelegationTokenResp());
            case "RenewDelegationToken" -> refuse(exchange, new TRenewDelegationTokenResp());
            case "CancelDelegationToken" -> refuse(exchange, new TCancelDelegationTokenResp());
            default -> {
                if (!MetadataCalls.serve(exchange)) {
                    throw exchange.call().unknownMethod();
                }
            }
        }
    }

    private void openSession(Exchange exchange) throws TException {
        TOpenSessionReq request =
                exchange.readAllowingUnknown(new TOpenSessionReq(), TOpenSessionReq._Fields.CLIENT_PROTOCOL);
        TProtocolVersion version = Objects.requireNonNullElse(request.getClient_protocol(), NEWEST);
        TOpenSessionResp response = new TOpenSessionResp(Statuses.success(), version);
        exchange.respond(response, () -> {
            ClientSession client = sessions.open(exchange.caller(), userOf(exchange.caller(), request), version);
            try {
                Map<String, String> wishes = Objects.requireNonNullElse(request.getConfiguration(), Map.of());
                response.setConfiguration(SessionSetup.apply(client.session(), client.user(), wishes));
            } catch (RuntimeException e) {
                sessions.close(client);
                throw e;
            }
            response.setSessionHandle(new TSessionHandle(client.handle()));
        });
    }

    /// Whom the transport has named, or else whom the request names, which without SASL is the only way to sign in.
    private static String userOf(Caller caller, TOpenSessionReq request) {
        String name = Objects.requireNonNullElse(request.getUsername(), "");
        if (caller.user() instanceof String known) {
            return known;
        }
        try {
            return caller.isAdmitted()
                    ? Caller.trusted(name)
                    : caller.signIn(name, Objects.requireNonNullElse(request.getPassword(), ""));
        } catch (SkepException e) {
            throw new SkepException(ErrorCode.SESSION_REFUSED, e.getMessage(), e.hint()).causedBy(e);
        }
    }

    private static void setClientInfo(ClientSession client, TSetClientInfoReq request) {
        if (request.isSetConfiguration() && request.getConfiguration().get("ApplicationName") instanceof String name) {
            client.nameApplication(name.substring(0, Math.min(name.length(), LONGEST_APPLICATION_NAME)));
        }
    }

    private static void getInfo(Exchange exchange) throws TException {
        TGetInfoReq request = exchange.readAllowingUnknown(new TGetInfoReq(), TGetInfoReq._Fields.INFO_TYPE);
        // The value is a required field, even beside an error.
        TGetInfoResp response = new TGetInfoResp(Statuses.success(), TGetInfoValue.stringValue(""));
        exchange.respond(response, () -> {
            String user = exchange.session(request.getSessionHandle()).user();
            if (!request.isSetInfoType()) {
                throw SkepException.notSupported(null, "This key of GetInfo");
            }
            response.setInfoValue(ServerInfo.of(request.getInfoType(), user));
        });
    }

    private TOperationHandle execute(ClientSession client, TExecuteStatementReq request) {
        sessions.checkNotStopping();
        String statement = Objects.requireNonNull(request.getStatement());
        if (statement.length() > LONGEST_STATEMENT) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement is longer than the server's limit of " + LONGEST_STATEMENT + " characters",
                    "Split it, or put its values in a file and use LOAD DATA.");
        }
        Map<String, String> overlay = Objects.requireNonNullElse(request.getConfOverlay(), Map.of());
        Duration limit = timeLimit(client.session().settings(), overlay, request.getQueryTimeout());
        Operation operation = client.open(() -> client.session().startWith(overlay, statement));
        Cursor cursor = operation.cursor();
        if (limit.isPositive()) {
            cursor.cancelAfter(limit);
        }
        boolean hasResult = request.isRunAsync() ? operation.awaitPlan(statement) : operation.awaitFinish();
        // As in Hive, an asynchronous statement that fails as it runs says so in its status.
        if (cursor.failure() instanceof SkepException failure
                && (!request.isRunAsync() || failure.code().kind() != ErrorCode.Kind.EXECUTION)) {
            operation.close();
            throw failure;
        }
        return new TOperationHandle(operation.handle(), TOperationType.EXECUTE_STATEMENT, hasResult);
    }

    /// The shorter of the request's and the setting's; zero for none.
    private static Duration timeLimit(Settings settings, Map<String, String> overlay, long seconds) {
        String forOnce = overlay.get(ServerSettings.QUERY_TIMEOUT.key());
        Duration set = forOnce == null
                ? settings.get(ServerSettings.QUERY_TIMEOUT)
                : ServerSettings.QUERY_TIMEOUT.parse(forOnce);
        Duration asked = Duration.ofSeconds(Math.clamp(seconds, 0, Integer.MAX_VALUE));
        return asked.isZero() || (set.isPositive() && set.compareTo(asked) < 0) ? set : asked;
    }

    private static void fetch(Exchange exchange) throws TException {
        TFetchResultsReq request = exchange.read(new TFetchResultsReq());
        try {
            Operation operation = exchange.operation(request.getOperationHandle());
            boolean fromStart = request.getOrientation() == TFetchOrientation.FETCH_FIRST;
            if (!fromStart && request.getOrientation() != TFetchOrientation.FETCH_NEXT) {
                throw SkepException.notSupported(null, String.valueOf(request.getOrientation()));
            }
            // An empty fetch would read as the end, so a client that names no size gets the usual one.
            long most = request.getMaxRows() > 0 ? request.getMaxRows() : ServerSettings.DEFAULT_FETCH_ROWS;
            if (request.getFetchType() == FETCH_LOG) {
                exchange.sendRows(Rows.ofLines(operation.readLog(fromStart, most)), new RowSets(operation));
            } else {
                BytesBuilder rowSet = exchange.sendRows(operation.reader().next(fromStart, most), operation.rowSets());
                exchange.onceSent(() -> operation.rowSets().prepareNext(most, rowSet));
            }
        } catch (SkepException e) {
            exchange.send(new TFetchResultsResp(Statuses.of(e)));
        }
    }

    /// Its response alone has no status.
    private static void getQueryId(Exchange exchange) throws TException {
        TOperationHandle handle = exchange.read(new TGetQueryIdReq()).getOperationHandle();
        try {
            exchange.send(
                    new TGetQueryIdResp(exchange.operation(handle).cursor().id()));
        } catch (SkepException e) {
            throw new TApplicationException(e.getMessage());
        }
    }

    private static <F extends TFieldIdEnum, R extends TBase<R, F>> void refuse(Exchange exchange, R response)
            throws TException {
        exchange.respond(response, () -> {
            throw new SkepException(
                    ErrorCode.SESSION_REFUSED, "Delegation tokens are not supported", "Sign in with a password.");
        });
    }
}
