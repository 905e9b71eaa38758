/** The direct connections between shards. */
@NullMarked
package dev.colonnade.spark.net;

import org.jspecify.annotations.NullMarked;
