/// HDFS, S3 and Azure storage, through Hadoop's `FileSystem`.
@NullMarked
package dev.skep.hadoop;

import org.jspecify.annotations.NullMarked;
