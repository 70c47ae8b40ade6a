/// What all endpoints share: routing, guards, JSON and errors.
@NullMarked
package dev.skep.web.http;

import org.jspecify.annotations.NullMarked;
