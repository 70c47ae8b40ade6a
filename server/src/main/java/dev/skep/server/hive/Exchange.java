package dev.skep.server.hive;

import static java.util.Objects.requireNonNull;

import dev.skep.core.error.SkepException;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.server.transport.Call;
import dev.skep.server.transport.Caller;
import dev.skep.server.transport.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;

/// One call and its reply. Each method takes one struct and returns one, whose first field is a status.
///
/// What the call names by a handle is not idle until this is closed.
final class Exchange implements AutoCloseable {
    private static final TField SUCCESS = new TField("success", TType.STRUCT, (short) 0);
    private static final TField STATUS = new TField("status", TType.STRUCT, (short) 1);
    private static final TField HAS_MORE_ROWS = new TField("hasMoreRows", TType.BOOL, (short) 2);
    private static final TField RESULTS = new TField("results", TType.STRUCT, (short) 3);

    private final Sessions sessions;
    private final Caller caller;
    private final Call call;
    private final Reply reply;
    private final List<Activity> entered = new ArrayList<>();

    Exchange(Sessions sessions, Caller caller, Call call, Reply reply) {
        this.sessions = sessions;
        this.caller = caller;
        this.call = call;
        this.reply = reply;
    }

    Caller caller() {
        return caller;
    }

    Call call() {
        return call;
    }

    /// The generated reader has checked that a required field, as a handle is, is there.
    ClientSession session(@Nullable TSessionHandle handle) {
        ClientSession session = sessions.findSession(
                caller, requireNonNull(requireNonNull(handle).getSessionId()));
        enter(session.activity());
        return session;
    }

    Operation operation(@Nullable TOperationHandle handle) {
        Operation operation = sessions.findOperation(
                caller, requireNonNull(requireNonNull(handle).getOperationId()));
        enter(operation.session().activity());
        enter(operation.activity());
        return operation;
    }

    /// Reads `request`, has `method` fill in `response`, and sends that.
    <Q extends TBase<?, ?>, F extends TFieldIdEnum, R extends TBase<R, F>> void serve(
            Q request, R response, BiConsumer<Q, R> method) throws TException {
        read(request);
        respond(response, () -> method.accept(request, response));
    }

    /// Sends `response` with the status of `work`.
    <F extends TFieldIdEnum, R extends TBase<R, F>> void respond(R response, Runnable work) throws TException {
        TStatus status = Statuses.success();
        try {
            work.run();
        } catch (SkepException e) {
            status = Statuses.of(e);
        }
        response.setFieldValue(response.fieldForId(STATUS.id), status);
        send(response);
    }

    <Q extends TBase<?, ?>> Q read(Q request) throws TException {
        TProtocol in = call.arguments();
        for (TField field = in.readFieldBegin(); field.type != TType.STOP; field = in.readFieldBegin()) {
            if (field.id == 1 && field.type == TType.STRUCT) {
                request.read(in);
                return request;
            }
            TProtocolUtil.skip(in, field.type);
        }
        throw new TProtocolException("The call of " + call.method() + " has no request");
    }

    /// As [#read], but leaves `constant` unset if its value is newer than the generated enum. The generated reader
    /// takes that for a missing field, and says so only after it has read all the others.
    <F extends TFieldIdEnum, Q extends TBase<Q, F>> Q readAllowingUnknown(Q request, F constant) throws TException {
        try {
            return read(request);
        } catch (TProtocolException e) {
            if (!String.valueOf(e.getMessage()).startsWith("Required field '" + constant.getFieldName() + "'")) {
                throw e;
            }
            return request;
        }
    }

    void send(TBase<?, ?> response) throws TException {
        TProtocol out = begin();
        response.write(out);
        out.writeFieldStop();
    }

    /// Sends a `TFetchResultsResp`, and returns the bytes of its row set.
    BytesBuilder sendRows(Rows rows, RowSets rowSets) throws TException {
        BytesBuilder rowSet = rowSets.bytesOf(rows);
        TProtocol out = begin();
        out.writeFieldBegin(STATUS);
        Statuses.success().write(out);
        out.writeFieldBegin(HAS_MORE_ROWS);
        out.writeBool(rows.hasMore());
        out.writeFieldBegin(RESULTS);
        reply.insert(rowSet);
        out.writeFieldStop();
        out.writeFieldStop();
        return rowSet;
    }

    void onceSent(Runnable work) {
        reply.onceSent(work);
    }

    @Override
    public void close() {
        entered.forEach(Activity::leave);
    }

    private TProtocol begin() throws TException {
        TProtocol out = reply.protocol();
        out.writeMessageBegin(new TMessage(call.method(), TMessageType.REPLY, call.sequence()));
        out.writeFieldBegin(SUCCESS);
        return out;
    }

    private void enter(Activity activity) {
        activity.enter();
        entered.add(activity);
    }
}
