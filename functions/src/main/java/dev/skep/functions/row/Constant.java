package dev.skep.functions.row;

import java.lang.annotation.*;

/// This argument must be a constant. Its value, before any cast, is also in `BoundFunction.constants()`.
@Target(ElementType.PARAMETER)
public @interface Constant {}
