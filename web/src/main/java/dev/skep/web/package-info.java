/// The web page and its JSON API.
@NullMarked
package dev.skep.web;

import org.jspecify.annotations.NullMarked;
