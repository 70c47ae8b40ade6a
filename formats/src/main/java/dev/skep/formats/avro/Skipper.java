package dev.skep.formats.avro;

import dev.skep.formats.Damage;
import dev.skep.formats.serde.ByteCursor;
import org.apache.avro.Schema;

/// Passes over values, and bounds the work that one block can ask for: Avro has values of no bytes, of which a
/// damaged count could promise any number.
final class Skipper {
    private static final long FREE_VALUES = 1 << 22;
    private static final int VALUES_PER_BYTE = 16;
    private static final int DEEPEST = 500;

    private long allowance = FREE_VALUES;

    void startBlock(int bytes, long rows) {
        allowance = FREE_VALUES + (long) VALUES_PER_BYTE * bytes;
        spend(rows);
    }

    /// The number of items in the next part of an array or a map; 0 at its end.
    long readCount(ByteCursor in) {
        long count = in.readZigzag();
        if (count < 0) {
            in.readZigzag();
        }
        spend(Math.abs(count));
        return Math.abs(count);
    }

    static int readIndex(ByteCursor in, int choices) {
        long index = in.readZigzag();
        Damage.unless(index >= 0 && index < choices, "a union or an enum has a value that its schema lacks");
        return (int) index;
    }

    void skip(Schema schema, ByteCursor in) {
        skip(schema, in, 0);
    }

    private void skip(Schema schema, ByteCursor in, int depth) {
        switch (schema.getType()) {
            case NULL -> {}
            case BOOLEAN -> in.take(1);
            case INT, LONG, ENUM -> in.readZigzag();
            case FLOAT -> in.take(Float.BYTES);
            case DOUBLE -> in.take(Double.BYTES);
            case STRING, BYTES -> in.take(in.readZigzag());
            case FIXED -> in.take(schema.getFixedSize());
            case UNION ->
                skip(schema.getTypes().get(readIndex(in, schema.getTypes().size())), in, depth + 1);
            case ARRAY, MAP, RECORD -> skipMembers(schema, in, depth + 1);
        }
    }

    private void skipMembers(Schema schema, ByteCursor in, int depth) {
        Damage.unless(depth <= DEEPEST, "a value is nested more than 500 levels deep");
        if (schema.getType() == Schema.Type.RECORD) {
            spend(schema.getFields().size());
            for (Schema.Field field : schema.getFields()) {
                skip(field.schema(), in, depth);
            }
            return;
        }
        boolean map = schema.getType() == Schema.Type.MAP;
        for (long count = readCount(in); count > 0; count = count > 1 ? count - 1 : readCount(in)) {
            if (map) {
                in.take(in.readZigzag());
            }
            skip(map ? schema.getValueType() : schema.getElementType(), in, depth);
        }
    }

    private void spend(long values) {
        Damage.unless(values >= 0 && values <= allowance, "a block states more values than it can hold");
        allowance -= values;
    }
}
