package dev.skep.plan;

import java.io.Serializable;

/// One level of an order.
public record SortKey(Symbol symbol, boolean descending, boolean nullsFirst) implements Serializable {}
