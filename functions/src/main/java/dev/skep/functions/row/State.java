package dev.skep.functions.row;

import java.lang.annotation.*;

/// A parameter that is not an argument, but the same object for all the rows of one thread: a buffer, a digest, or
/// something built from constant arguments. Its class has a public constructor that takes
/// `(BoundFunction, Environment)`, or else one that takes nothing.
@Target(ElementType.PARAMETER)
public @interface State {}
