/// Where rows enter a plan: tables, literal rows and shared subplans.
@NullMarked
package dev.skep.engine.scan;

import org.jspecify.annotations.NullMarked;
