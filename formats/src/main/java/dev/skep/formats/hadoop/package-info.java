/// SequenceFile and RCFile, which grew out of it.
@NullMarked
package dev.skep.formats.hadoop;

import org.jspecify.annotations.NullMarked;
