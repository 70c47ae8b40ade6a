package dev.skep.functions.row;

import java.lang.annotation.*;

/// A STRING argument that arrives as an object, such as a compiled pattern. Its class has a public constructor that
/// takes the `String`, and the `Environment` if it needs it. One is made for each distinct text, so a constant is
/// parsed once. It serves one thread.
/// The constructor may throw a `SkepException`; the method need not declare `canFail` for that.
@Target(ElementType.PARAMETER)
public @interface Parsed {}
