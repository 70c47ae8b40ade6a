package dev.skep.core.value;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A UNIONTYPE value: the number of its alternative, and what that holds.
public record Tagged(int tag, @Nullable Object value) implements Serializable {}
