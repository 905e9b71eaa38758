/** A sweep's runs, their journal, and the plain form. Nothing here needs Spark. */
@NullMarked
package dev.colonnade.spark.sweep;

import org.jspecify.annotations.NullMarked;
