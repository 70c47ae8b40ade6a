/// What SequenceFile, RCFile and Avro share: a header, then blocks with a sync marker between them.
@NullMarked
package dev.skep.formats.container;

import org.jspecify.annotations.NullMarked;
