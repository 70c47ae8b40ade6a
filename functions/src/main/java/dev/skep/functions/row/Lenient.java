package dev.skep.functions.row;

import java.lang.annotation.*;

/// This parameter also takes whatever `CAST` can turn into its type, such as a string or a BIGINT for an INT.
@Target(ElementType.PARAMETER)
public @interface Lenient {}
