/** What a library must offer to be compared, and how one on the JVM is measured. */
@NullMarked
package dev.colonnade.bench.compare.measure;

import org.jspecify.annotations.NullMarked;
