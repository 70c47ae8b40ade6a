package dev.skep.functions.row;

import dev.skep.functions.Definition;
import java.lang.annotation.*;

/// Makes a public static method of a public class one overload of a scalar function. Its batch loop, NULL handling
/// and documentation come from this declaration. All overloads of a name are in one class; of those that fit a call
/// equally well, the first wins.
///
/// **Arguments and results** have these Java types. [Sql] and [#returns] state another SQL type of the same layout.
///
/// | Java | SQL |
/// |---|---|
/// | `boolean`, `byte`, `short`, `int`, `long`, `float`, `double`, or their boxes | BOOLEAN, TINYINT ... DOUBLE |
/// | [Bytes], which copies nothing; `String` | STRING |
/// | `byte[]` | BINARY |
/// | [Moment], which allocates nothing; `LocalDateTime` | TIMESTAMP |
/// | `LocalDate`, `Instant`, `Period`, `Duration`, `BigDecimal` | as in `Values` |
/// | [Value] | any type |
///
/// The method is not called when an argument is NULL, unless that parameter is `@Nullable`. A null result is NULL. The
/// last argument may be varargs of a reference type. A [Value] that is returned is the same argument, or a part of it
/// at the same depth, for every row.
///
/// **Other parameters** may come before, between or after the arguments:
/// - A `VectorBuilder` of the result's layout, in a `void` method. Append one value, or nothing for NULL.
/// - The `Environment`, or the `BoundFunction` with its types and constants.
/// - A [State], made once for each thread.
@Target(ElementType.METHOD)
public @interface Scalar {
    /// The name, then any aliases, in lower case.
    String[] name();

    /// Needed on the first overload only.
    String doc() default "";

    /// The result's type, written as in [Sql], where the Java type does not tell it.
    String returns() default "";

    /// Chooses the parameter and result types where patterns cannot. The patterns still pick the overload.
    Class<? extends Definition> types() default Definition.class;

    /// Whether some argument values make the method throw a `SkepException`.
    boolean canFail() default false;

    boolean deterministic() default true;
}
