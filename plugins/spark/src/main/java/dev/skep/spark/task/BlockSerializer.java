package dev.skep.spark.task;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/// Writes a shuffle's records as their lengths and bytes. The key only chooses the partition, and is left out.
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
public final class BlockSerializer extends Serializer implements Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public SerializerInstance newInstance() {
        return new Instance();
    }

    /// Lets Spark sort and merge records without reading them.
    @Override
    public boolean supportsRelocationOfSerializedObjects() {
        return true;
    }

    /// Spark is written in Scala, and expects `IOException` from methods that Java does not allow to throw it.
    private static <E extends Exception> RuntimeException undeclared(IOException failure) throws E {
        throw (E) failure;
    }

    private static final class Instance extends SerializerInstance {
        @Override
        public SerializationStream serializeStream(OutputStream out) {
            return new Writer(out);
        }

        @Override
        public DeserializationStream deserializeStream(InputStream in) {
            return new Reader(new DataInputStream(in));
        }

        @Override
        public <T> ByteBuffer serialize(T value, ClassTag<T> tag) {
            throw new UnsupportedOperationException("A shuffle uses only streams");
        }

        @Override
        public <T> T deserialize(ByteBuffer bytes, ClassTag<T> tag) {
            throw new UnsupportedOperationException("A shuffle uses only streams");
        }

        @Override
        public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> tag) {
            return deserialize(bytes, tag);
        }
    }

    private static final class Writer extends SerializationStream {
        private final DataOutputStream out;

        Writer(OutputStream out) {
            this.out = new DataOutputStream(out);
        }

        @Override
        public <T> SerializationStream writeKey(T key, ClassTag<T> tag) {
            return this;
        }

        @Override
        public <T> SerializationStream writeObject(T value, ClassTag<T> tag) {
            try {
                byte[] block = (byte[]) value;
                out.writeInt(block.length);
                out.write(block);
                return this;
            } catch (IOException e) {
                throw undeclared(e);
            }
        }

        @Override
        public void flush() {
            try {
                out.flush();
            } catch (IOException e) {
                throw undeclared(e);
            }
        }

        @Override
        public void close() {
            try {
                out.close();
            } catch (IOException e) {
                throw undeclared(e);
            }
        }
    }

    private static final class Reader extends DeserializationStream {
        private final DataInputStream in;

        Reader(DataInputStream in) {
            this.in = in;
        }

        @Override
        public <T> T readKey(ClassTag<T> tag) {
            return (T) Integer.valueOf(0);
        }

        /// Spark takes any `EOFException` for the proper end, so a block that is cut short throws something else.
        @Override
        public <T> T readObject(ClassTag<T> tag) {
            try {
                byte[] header = in.readNBytes(Integer.BYTES);
                if (header.length == 0) {
                    throw new EOFException();
                }
                int length = header.length < Integer.BYTES
                        ? -1
                        : ByteBuffer.wrap(header).getInt();
                byte[] block = new byte[Math.max(0, length)];
                if (in.readNBytes(block, 0, block.length) != length) {
                    throw new IOException("A block of the shuffle is cut short");
                }
                return (T) block;
            } catch (IOException e) {
                throw undeclared(e);
            }
        }

        @Override
        public void close() {
            try {
                in.close();
            } catch (IOException e) {
                throw undeclared(e);
            }
        }
    }
}
