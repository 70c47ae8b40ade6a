/// Functions that users wrote against Hive's classes, and the seam to the plugin that runs them.
@NullMarked
package dev.skep.functions.user;

import org.jspecify.annotations.NullMarked;
