package dev.skep.functions.row;

import java.lang.annotation.*;

/// The SQL type of a parameter: a primitive type such as `date` or `binary`; `decimal` for any DECIMAL; `any`;
/// `primitive`; a capital letter, which stands for the common type of all its uses; `array<...>` or `map<...,...>`.
@Target(ElementType.PARAMETER)
public @interface Sql {
    String value();
}
