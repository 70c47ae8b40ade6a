package dev.skep.functions;

/// A function's rule for types. Implementations are public and stateless, and have a constructor without arguments.
public interface Definition {
    /// Chooses the types for `call`, or throws [CallSite#wrongArguments].
    BoundFunction bind(CallSite call);
}
