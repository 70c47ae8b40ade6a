package dev.skep.server.transport;

import dev.skep.core.vector.BytesBuilder;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TTransportException;

/// The answer to a call. It is whole before any of it is sent, so a failure can still take its place.
public final class Reply {
    /// The JDK copies each write into a native buffer of its size, and keeps that for the thread.
    private static final int WRITE_BYTES = 128 << 10;

    private final BytesBuilder bytes = new BytesBuilder();
    private final TProtocol protocol = new BufferProtocol(bytes);
    private Runnable afterwards = () -> {};
    private BytesBuilder inserted = new BytesBuilder();
    private int insertedAt;

    private Reply() throws TTransportException {}

    /// What `handler` answers, or else the exception that Thrift's clients expect.
    static Reply to(Call call, Caller caller, CallHandler handler) throws TException {
        Reply reply = new Reply();
        try {
            handler.answer(caller, call, reply);
        } catch (TApplicationException refusal) {
            reply.replaceWith(call, refusal);
        } catch (TException e) {
            reply.replaceWith(call, new TApplicationException(TApplicationException.PROTOCOL_ERROR, e.getMessage()));
        } catch (RuntimeException e) {
            String message = "Internal error in " + call.method() + ": " + e;
            reply.replaceWith(call, new TApplicationException(TApplicationException.INTERNAL_ERROR, message));
        }
        return reply;
    }

    public TProtocol protocol() {
        return protocol;
    }

    /// Makes `part` the next bytes of the reply, without copying it. It must stay as it is until the reply is sent. A
    /// reply has one such part at most.
    public void insert(BytesBuilder part) {
        inserted = part;
        insertedAt = bytes.position();
    }

    /// Has `work` done once the reply is on its way, while the caller reads it. It must neither wait nor fail.
    public void onceSent(Runnable work) {
        afterwards = work;
    }

    void sent() {
        afterwards.run();
    }

    int length() {
        return bytes.position() + inserted.position();
    }

    void sendTo(OutputStream out) throws IOException {
        send(bytes, 0, insertedAt, out);
        send(inserted, 0, inserted.position(), out);
        send(bytes, insertedAt, bytes.position(), out);
    }

    private static void send(BytesBuilder source, int from, int to, OutputStream out) throws IOException {
        for (int at = from; at < to; at += WRITE_BYTES) {
            out.write(source.room(0), at, Math.min(WRITE_BYTES, to - at));
        }
    }

    private void replaceWith(Call call, TApplicationException exception) throws TException {
        bytes.moveTo(0);
        insert(new BytesBuilder());
        protocol.writeMessageBegin(new TMessage(call.method(), TMessageType.EXCEPTION, call.sequence()));
        exception.write(protocol);
    }
}
