package dev.skep.hiveudf;

import java.util.List;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.ByteArrayRef;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryFactory;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryStruct;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/// An aggregate's partial state as bytes. The encoding is that of Hive's shuffle, because many a `merge` casts its
/// argument to `LazyBinaryStruct` or `LazyBinaryArray`. For one thread.
final class StateCodec {
    private final StructObjectInspector written;
    private final StructObjectInspector read;
    private final ByteStream.Output bytes = new ByteStream.Output();

    /// @param state describes what `terminatePartial` returns
    StateCodec(ObjectInspector state) {
        // Inside a struct, a state may be NULL.
        written = ObjectInspectorFactory.getStandardStructObjectInspector(List.of("state"), List.of(state));
        read = (StructObjectInspector) LazyBinaryUtils.getLazyBinaryObjectInspectorFromTypeInfo(
                TypeInfoUtils.getTypeInfoFromObjectInspector(written));
    }

    /// Describes what [#decode] returns.
    ObjectInspector inspector() {
        return read.getAllStructFieldRefs().getFirst().getFieldObjectInspector();
    }

    byte[] encode(@Nullable Object state) throws SerDeException {
        bytes.reset();
        LazyBinarySerDe.serialize(bytes, new Object[] {state}, written, true, new LazyBinarySerDe.BooleanRef(false));
        return bytes.toByteArray();
    }

    @Nullable
    Object decode(byte[] state) {
        ByteArrayRef source = new ByteArrayRef();
        source.setData(state);
        LazyBinaryStruct struct = (LazyBinaryStruct) LazyBinaryFactory.createLazyBinaryObject(read);
        struct.init(source, 0, state.length);
        return struct.getField(0);
    }
}
