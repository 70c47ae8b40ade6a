package dev.skep.formats.orc.write;

import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import dev.skep.formats.orc.AcidEvents;
import org.apache.orc.OrcProto;
import org.apache.orc.protobuf.ByteString;

/// What Hive's readers look for in the footer of a file of [AcidEvents]: the last id of each stripe, and the number of
/// each kind of event.
final class EventIndex {
    private final StringBuilder lastIds = new StringBuilder();
    private String lastId = "";
    private long inserts;
    private long deletes;

    /// @param events at least one, and all of one kind
    void note(StructVector events) {
        lastId = last(events, AcidEvents.WRITE_ID) + "," + last(events, AcidEvents.BUCKET) + ","
                + last(events, AcidEvents.ROW_NUMBER) + ";";
        if (last(events, AcidEvents.OPERATION) == AcidEvents.DELETE) {
            deletes += events.size();
        } else {
            inserts += events.size();
        }
    }

    void endStripe() {
        lastIds.append(lastId);
    }

    void addTo(OrcProto.Footer.Builder footer) {
        footer.addMetadata(item("hive.acid.key.index", lastIds.toString()))
                .addMetadata(item("hive.acid.stats", inserts + ",0," + deletes))
                .addMetadata(item("hive.acid.version", AcidEvents.VERSION));
    }

    private static long last(StructVector events, int column) {
        return Ordering.low(events.fields().get(column), events.size() - 1);
    }

    private static OrcProto.UserMetadataItem.Builder item(String name, String value) {
        return OrcProto.UserMetadataItem.newBuilder().setName(name).setValue(ByteString.copyFromUtf8(value));
    }
}
