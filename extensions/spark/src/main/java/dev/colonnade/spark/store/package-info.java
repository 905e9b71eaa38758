/** Flat folders of files, on the local disk or in one of Hadoop's file systems. */
@NullMarked
package dev.colonnade.spark.store;

import org.jspecify.annotations.NullMarked;
