package dev.skep.plan;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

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
            + "java.util.concurrent.atomic.AtomicLong;" + "java.util.EnumSet*;java.util.RegularEnumSet;!*";

    private PlanCodec() {}

    public static byte[] serialize(Plan plan) {
        return serialize(plan, _ -> {});
    }

    /// @param plan or anything else that is made of Skep's records
    /// @param observer sees each object in it
    public static byte[] serialize(Serializable plan, Consumer<Object> observer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ListCopyingStream(bytes, observer)) {
            out.writeObject(plan);
        } catch (IOException e) {
            throw new SkepException(ErrorCode.INTERNAL, "The plan cannot be serialized: " + e).causedBy(e);
        }
        return bytes.toByteArray();
    }

    public static Plan deserialize(byte[] bytes) {
        return deserialize(bytes, Plan.class, UnaryOperator.identity());
    }

    /// @param adapter replaces each object that is read
    public static <T> T deserialize(byte[] bytes, Class<T> type, UnaryOperator<Object> adapter) {
        try (ObjectInputStream in = new AdaptingStream(bytes, adapter)) {
            in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(ALLOWED));
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException | ClassCastException e) {
            throw new SkepException(
                            ErrorCode.INTERNAL,
                            "These bytes are not a plan: " + e,
                            "Check that every machine runs the same version of Skep.")
                    .causedBy(e);
        }
    }

    private static final class AdaptingStream extends ObjectInputStream {
        private final UnaryOperator<Object> adapter;

        AdaptingStream(byte[] bytes, UnaryOperator<Object> adapter) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.adapter = adapter;
            enableResolveObject(true);
        }

        @Override
        protected Object resolveObject(Object object) {
            return adapter.apply(object);
        }

        /// The default searches the stack for a class loader, once for each class.
        @Override
        protected Class<?> resolveClass(ObjectStreamClass described) throws ClassNotFoundException {
            return Class.forName(described.getName(), false, PlanCodec.class.getClassLoader());
        }
    }

    /// Views such as `subList` are not serializable, and any list in a plan may be one.
    private static final class ListCopyingStream extends ObjectOutputStream {
        private final Consumer<Object> observer;

        ListCopyingStream(OutputStream out, Consumer<Object> observer) throws IOException {
            super(out);
            this.observer = observer;
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) {
            observer.accept(object);
            return object instanceof List<?> list && !(object instanceof Serializable) ? new ArrayList<>(list) : object;
        }
    }
}
