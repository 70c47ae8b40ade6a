package dev.skep.spark.task;

/// Carries what a task threw to the driver. Only as bytes: Spark could not load its class, and would put its text,
/// which can quote a table's rows, in logs and on web pages.
public final class TaskFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final byte[] serialized;
    private final boolean worthRetrying;

    public TaskFailure(byte[] serialized, boolean worthRetrying) {
        super("The task failed, and its statement is told why", null, false, false);
        this.serialized = serialized;
        this.worthRetrying = worthRetrying;
    }

    public byte[] serialized() {
        return serialized;
    }

    public boolean worthRetrying() {
        return worthRetrying;
    }
}
