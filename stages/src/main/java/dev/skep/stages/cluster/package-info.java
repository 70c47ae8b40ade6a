/// What Skep needs of a cluster: it runs tasks, tries them again, and moves their blocks of bytes.
@NullMarked
package dev.skep.stages.cluster;

import org.jspecify.annotations.NullMarked;
