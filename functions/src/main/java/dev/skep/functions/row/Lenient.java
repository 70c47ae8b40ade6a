package dev.skep.functions.row;

import java.lang.annotation.*;

/// This parameter also takes whatever `CAST` can turn into its type, such as a string or a BIGINT for an INT.
/// One of type [Bytes] gets a BINARY unchanged.
@Target(ElementType.PARAMETER)
public @interface Lenient {}
