package dev.skep.server.transport;

import dev.skep.core.vector.BytesBuilder;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TTransportException;

/// Writes Thrift's binary protocol to a buffer. A listing of partitions is millions of short strings and field headers,
/// so those go straight there and not through two layers of streams.
public final class BufferProtocol extends TBinaryProtocol {
    private static final int MOST_BYTES = 1 << 30;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private final BytesBuilder bytes;

    public BufferProtocol(BytesBuilder bytes) throws TTransportException {
        super(new TIOStreamTransport(new OutputStream() {
            @Override
            public void write(int oneByte) {
                bytes.write(oneByte);
            }

            @Override
            public void write(byte[] source, int offset, int length) {
                bytes.write(source, offset, offset + length);
            }
        }));
        this.bytes = bytes;
    }

    @Override
    public void writeFieldBegin(TField field) {
        bytes.write(field.type);
        bytes.write(field.id >> Byte.SIZE);
        bytes.write(field.id);
    }

    @Override
    public void writeByte(byte value) {
        bytes.write(value);
    }

    @Override
    public void writeI32(int value) {
        INTS.set(bytes.room(Integer.BYTES), bytes.position(), value);
        bytes.moveTo(bytes.position() + Integer.BYTES);
    }

    @Override
    public void writeString(String text) throws TException {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        if (encoded.length > MOST_BYTES - bytes.position()) {
            throw new TException("The reply is longer than the server's limit of 1 GB. Ask for less at a time.");
        }
        writeI32(encoded.length);
        bytes.write(encoded, 0, encoded.length);
    }
}
