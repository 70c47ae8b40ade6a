package dev.skep.formats.parquet;

import java.io.ByteArrayInputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/// Reads Parquet's Thrift structures from memory.
final class Thrift {
    private Thrift() {}

    /// Fills `structure` and returns where it ends, or -1 if the bytes are not a whole one. No list or text in it
    /// can claim more room than the bytes have.
    static int read(TBase<?, ?> structure, byte[] bytes, int from, int to) {
        try {
            ByteArrayInputStream in = new ByteArrayInputStream(bytes, from, to - from);
            structure.read(new TCompactProtocol(new TIOStreamTransport(in), to - from, to - from));
            return to - in.available();
        } catch (TException | RuntimeException e) {
            return -1;
        }
    }
}
