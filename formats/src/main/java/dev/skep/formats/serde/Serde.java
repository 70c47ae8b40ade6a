package dev.skep.formats.serde;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.Unparsed;
import java.util.List;

/// Turns rows into bytes and back, for a format that only frames those bytes. Immutable; `equals` as a format is.
public interface Serde {
    /// The most rows that a [Decoder] takes in one call.
    int RUN_ROWS = 2048;

    /// A decoder may read this many meaningless bytes past the last value, so they must be there.
    int SLACK = 80;

    boolean isText();

    /// @param wanted indexes into `columns`
    Decoder decoder(List<Field> columns, List<Integer> wanted, Environment environment);

    /// An encoder that appends to `out`.
    Encoder encoder(List<Field> columns, Environment environment, BytesBuilder out);

    /// Fills one vector for each wanted column. Bytes that make no sense are a [dev.skep.formats.Damage].
    interface Decoder {
        void startChunk();

        /// Appends rows that each hold all their fields.
        ///
        /// @param position where they are in the file
        void appendRows(byte[] data, int[] starts, int[] ends, int count, long position);

        /// Appends values of one of the wanted columns, each stored on its own.
        void appendFields(int column, byte[] data, int[] starts, int[] ends, int count, long position);

        FlatVector finishChunk(int column);

        default List<Unparsed> unparsed() {
            return List.of();
        }
    }

    interface Encoder {
        void writeRow(FlatVector[] vectors, int row);

        /// Writes a value whose length the file keeps.
        void writeField(int column, FlatVector vector, int row);
    }
}
