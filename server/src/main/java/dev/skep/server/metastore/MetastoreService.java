package dev.skep.server.metastore;

import dev.skep.core.error.SkepException;
import dev.skep.server.transport.CallHandler;
import dev.skep.server.transport.Caller;
import dev.skep.server.transport.Reply;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.run.Refusals;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.jspecify.annotations.Nullable;

/// Answers the calls of Hive's metastore clients. It keeps nothing between calls: each runs in a session of its own,
/// with the grants of that moment, so any server of a warehouse can answer any call.
public final class MetastoreService implements CallHandler {

    /// Clients send these as they leave, and read no reply.
    private static final Set<String> ONE_WAY = Set.of("shutdown", "reinitialize");

    private static final List<String> CATALOG_FIELDS = List.of("catName", "catalogName", "cat_name");

    /// What a call came to: a result, or an exception of the protocol.
    private record Answer(Object value) {}

    private final Methods methods = allMethods();
    private final Supplier<Session> sessions;
    private final boolean readOnly;

    /// @param user whose grants and path checks apply; null to show everything and change nothing
    public MetastoreService(Skep skep, @Nullable String user) {
        this.readOnly = user == null;
        this.sessions = user == null ? skep::openSession : () -> skep.openCheckedSession(user);
        try (Session session = sessions.get()) {
            if (session.call(execution -> execution.catalog().clientLocks().isEmpty())) {
                throw Refusals.notSupported(
                        "Serving the metastore that hive.metastore.uris names",
                        "Point the other programs at that metastore, or leave out --metastore-port.");
            }
        }
    }

    static Methods allMethods() {
        Methods methods = new Methods();
        ClientCalls.declare(methods);
        DatabaseCalls.declare(methods);
        TableCalls.declare(methods);
        ConstraintCalls.declare(methods);
        PartitionReads.declare(methods);
        PartitionWrites.declare(methods);
        StatisticsCalls.declare(methods);
        LockCalls.declare(methods);
        return methods;
    }

    @Override
    public void answer(Caller caller, dev.skep.server.transport.Call message, Reply reply) throws TException {
        if (ONE_WAY.contains(message.method())) {
            return;
        }
        Methods.Method method = methods.named(message.method());
        if (method == null) {
            throw message.unknownMethod();
        }
        TBase<?, ?> arguments = method.readArguments(message.arguments());
        Object answer;
        try (Session session = sessions.get()) {
            answer = session.call(execution -> run(method, new Call(execution, readOnly), arguments))
                    .value();
        } catch (SkepException e) {
            answer = Failures.declared(method, e);
        }
        TProtocol out = reply.protocol();
        out.writeMessageBegin(new TMessage(message.method(), TMessageType.REPLY, message.sequence()));
        if (answer instanceof TException failure) {
            method.writeFailure((TBase<?, ?>) failure, out);
        } else {
            method.writeResult(answer, out);
        }
        out.writeMessageEnd();
    }

    private static Answer run(Methods.Method method, Call call, TBase<?, ?> arguments) {
        if (method.changes()) {
            call.requireWritable();
        }
        checkArguments(arguments);
        try {
            return new Answer(method.handler().answer(call, arguments));
        } catch (TException e) {
            return new Answer(e);
        }
    }

    /// Thrift lets a client leave out any argument. Only a context, text or list has a meaning then.
    private static void checkArguments(TBase<?, ?> arguments) {
        Map<String, Object> given = Structs.values(arguments);
        for (TFieldIdEnum field : Structs.needed(arguments)) {
            if (!given.containsKey(field.getFieldName())
                    && !field.getFieldName().equals("environment_context")) {
                throw Refusals.invalid(null, "The call lacks its argument " + field.getFieldName());
            }
        }
        for (Object argument : given.values()) {
            if (argument instanceof TBase<?, ?> request) {
                Map<String, Object> fields = Structs.values(request);
                CATALOG_FIELDS.forEach(name -> Call.checkCatalog((String) fields.getOrDefault(name, "")));
            }
        }
    }
}
