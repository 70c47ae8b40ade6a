/// Results as pages of JSON and as downloads.
@NullMarked
package dev.skep.web.results;

import org.jspecify.annotations.NullMarked;
