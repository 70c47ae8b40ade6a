package dev.skep.functions;

/// A function's rule for types. Implementations are public and stateless, and have a constructor without arguments.
public interface Definition {
    /// Chooses the types for `call`, or throws [CallSite#wrongArguments].
    BoundFunction bind(CallSite call);

    default FunctionKind kind() {
        return switch (this) {
            case AggregateFunction _ -> FunctionKind.AGGREGATE;
            case WindowFunction _ -> FunctionKind.WINDOW;
            case TableFunction _ -> FunctionKind.TABLE;
            default -> FunctionKind.SCALAR;
        };
    }
}
