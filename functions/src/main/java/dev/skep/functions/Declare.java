package dev.skep.functions;

import java.lang.annotation.*;

/// Names a class that is a [VectorFunction], [AggregateFunction], [WindowFunction] or [TableFunction]. A class may
/// serve several functions, which it tells apart by [CallSite#name].
@Target(ElementType.TYPE)
@Repeatable(Declare.List.class)
public @interface Declare {
    /// The name, then any aliases, in lower case.
    String[] name();

    /// A call with named arguments, such as `lag(value[, offset[, default]])`.
    String usage();

    String doc();

    /// Holds repeated declarations.
    @Target(ElementType.TYPE)
    @interface List {
        Declare[] value();
    }
}
