package dev.skep.functions;

import java.lang.annotation.*;

/// Shown by `DESCRIBE FUNCTION EXTENDED` and in the manual, and run as a test.
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(Example.List.class)
public @interface Example {
    /// An expression, or a whole query if it starts with `SELECT`.
    String sql();

    /// As the shell prints it: tabs between columns and newlines between rows.
    String result();

    /// Holds repeated examples.
    @Target({ElementType.TYPE, ElementType.METHOD})
    @interface List {
        Example[] value();
    }
}
