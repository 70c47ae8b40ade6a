/// What the driver sends to a task, and how the task runs it.
@NullMarked
package dev.skep.stages.task;

import org.jspecify.annotations.NullMarked;
