package dev.skep.spark.engine;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.spark.task.TaskFailure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;

/// What tasks throw, as bytes and back. Classes that the driver may lack, such as a user's, become text.
public final class Failures {
    private static final int MOST_CAUSES = 10;

    private Failures() {}

    static byte[] serialize(Throwable failure) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(portable(failure, MOST_CAUSES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /// Throws what the task threw. The result only lets a caller write `throw`.
    public static RuntimeException rethrow(TaskFailure failure) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(failure.serialized()))) {
            Object thrown = in.readObject();
            if (thrown instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) thrown;
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("A task's failure cannot be read", e);
        }
    }

    private static Throwable portable(Throwable failure, int causes) {
        Throwable copy = switch (failure) {
            case SkepException known ->
                new SkepException(known.code(), known.position(), known.getMessage(), known.hint());
            case UncheckedIOException io -> new UncheckedIOException(io.getMessage(), new IOException(io.getMessage()));
            case OutOfMemoryError _ ->
                new SkepException(
                        ErrorCode.OUT_OF_MEMORY,
                        "A task needs more memory than its executor has",
                        "Raise spark.executor.memory, or lower spark.executor.cores.");
            case StackOverflowError _ -> new StackOverflowError();
            default -> new RuntimeException(failure.toString());
        };
        copy.setStackTrace(failure.getStackTrace());
        if (causes > 0 && copy.getCause() == null && failure.getCause() instanceof Throwable cause) {
            copy.initCause(portable(cause, causes - 1));
        }
        return copy;
    }
}
