package dev.skep.plan;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/// Turns a plan into bytes and back, so that it can run in another process.
public final class PlanCodec {
    /// Skep's own types, and the JDK's values and collections. No other class is loaded from the bytes.
    private static final String ALLOWED = "dev.skep.**;java.time.*;java.math.*;"
            + "java.lang.Object;java.lang.String;java.lang.Enum;java.lang.Number;java.lang.Boolean;"
            + "java.lang.Character;java.lang.Byte;java.lang.Short;java.lang.Integer;java.lang.Long;"
            + "java.lang.Float;java.lang.Double;"
            + "java.util.ArrayList;java.util.Arrays$ArrayList;java.util.CollSer;java.util.ImmutableCollections$*;"
            + "java.util.Collections$*;java.util.HashMap;java.util.LinkedHashMap;java.util.TreeMap;"
            + "java.util.Map$Entry;java.util.HashSet;java.util.LinkedHashSet;"
            + "java.util.EnumSet*;java.util.RegularEnumSet;!*";

    private PlanCodec() {}

    public static byte[] serialize(Plan plan) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ListCopyingStream(bytes)) {
            out.writeObject(plan);
        } catch (IOException e) {
            throw new SkepException(ErrorCode.INTERNAL, "The plan cannot be serialized: " + e).causedBy(e);
        }
        return bytes.toByteArray();
    }

    public static Plan deserialize(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(ALLOWED));
            return (Plan) in.readObject();
        } catch (IOException | ClassNotFoundException | ClassCastException e) {
            throw new SkepException(
                            ErrorCode.INTERNAL,
                            "These bytes are not a plan: " + e,
                            "Check that every machine runs the same version of Skep.")
                    .causedBy(e);
        }
    }

    /// Views such as `subList` are not serializable, and any list in a plan may be one.
    private static final class ListCopyingStream extends ObjectOutputStream {
        ListCopyingStream(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) {
            return object instanceof List<?> list && !(object instanceof Serializable) ? new ArrayList<>(list) : object;
        }
    }
}
