package dev.skep.server.hive;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.server.hive.Rows.Slice;
import dev.skep.server.transport.BufferProtocol;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;

/// Writes a `TRowSet` straight from vectors. The generated class would need an object for every value.
final class RowSetWriter {
    private static final TField START_ROW_OFFSET = new TField("startRowOffset", TType.I64, (short) 1);
    private static final TField ROWS = new TField("rows", TType.LIST, (short) 2);
    private static final TField COLUMNS = new TField("columns", TType.LIST, (short) 3);
    private static final TField VALUES = new TField("values", TType.LIST, (short) 1);
    private static final TField NULLS = new TField("nulls", TType.STRING, (short) 2);

    private final TProtocol out;
    private final ValueWriter values;
    private final Rows rows;

    RowSetWriter(BytesBuilder bytes, Rows rows, ZoneId zone) throws TException {
        this.out = new BufferProtocol(bytes);
        this.values = new ValueWriter(bytes, zone);
        this.rows = rows;
    }

    /// Clients from before version 6 of the protocol read rows; all others, columns.
    void write(TProtocolVersion version) throws TException {
        boolean columnar = version.compareTo(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6) >= 0;
        out.writeFieldBegin(START_ROW_OFFSET);
        out.writeI64(rows.offset());
        beginList(ROWS, TType.STRUCT, columnar ? 0 : rows.count());
        if (columnar) {
            beginList(COLUMNS, TType.STRUCT, rows.types().size());
            for (int column = 0; column < rows.types().size(); column++) {
                writeColumn(column);
            }
        } else {
            for (Slice slice : rows.slices()) {
                for (int row = slice.from(); row < slice.to(); row++) {
                    writeRow(slice.columns(), row);
                }
            }
        }
        out.writeFieldStop();
    }

    private void writeColumn(int column) throws TException {
        Type type = rows.types().get(column);
        WireType wire = WireType.of(type);
        out.writeFieldBegin(new TField("", TType.STRUCT, wire.member));
        beginList(VALUES, wire.element, rows.count());
        for (Slice slice : rows.slices()) {
            values.write(type, slice.columns()[column], slice.from(), slice.to());
        }
        out.writeFieldBegin(NULLS);
        out.writeBinary(ByteBuffer.wrap(nullBits(column)));
        out.writeFieldStop();
        out.writeFieldStop();
    }

    /// A bit for each row, lowest first. Some clients cannot take a mask that stops at the last NULL.
    private byte[] nullBits(int column) {
        byte[] bits = new byte[Math.max(1, Math.ceilDiv(rows.count(), Byte.SIZE))];
        int first = 0;
        for (Slice slice : rows.slices()) {
            boolean[] nulls = slice.columns()[column].nulls();
            if (nulls != null) {
                for (int row = slice.from(), bit = first; row < slice.to(); row++, bit++) {
                    bits[bit >> 3] |= (byte) ((nulls[row] ? 1 : 0) << (bit & 7));
                }
            }
            first += slice.to() - slice.from();
        }
        return bits;
    }

    /// A `TColumnValue` numbers its members as `TColumn` does, but has none for BINARY.
    private void writeRow(FlatVector[] columns, int row) throws TException {
        beginList(VALUES, TType.STRUCT, columns.length);
        for (int column = 0; column < columns.length; column++) {
            Type declared = rows.types().get(column);
            Type type = declared == PrimitiveType.BINARY ? PrimitiveType.STRING : declared;
            WireType wire = WireType.of(type);
            out.writeFieldBegin(new TField("", TType.STRUCT, wire.member));
            if (!columns[column].isNull(row)) {
                out.writeFieldBegin(new TField("value", wire.element, (short) 1));
                values.write(type, columns[column], row, row + 1);
            }
            out.writeFieldStop();
            out.writeFieldStop();
        }
        out.writeFieldStop();
    }

    private void beginList(TField field, byte element, int size) throws TException {
        out.writeFieldBegin(field);
        out.writeListBegin(new TList(element, size));
    }
}
