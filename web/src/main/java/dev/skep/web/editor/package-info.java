/// Running scripts, and what the editor keeps for its user.
@NullMarked
package dev.skep.web.editor;

import org.jspecify.annotations.NullMarked;
