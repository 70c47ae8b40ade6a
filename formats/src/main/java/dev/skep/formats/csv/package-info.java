/// Fields that may be quoted: `STORED AS CSV` and `OpenCSVSerde`.
@NullMarked
package dev.skep.formats.csv;

import org.jspecify.annotations.NullMarked;
