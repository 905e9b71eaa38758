/** Keeping another world in step: the sender, the receiver and the bytes between them. */
@NullMarked
package dev.colonnade.core.replication;

import org.jspecify.annotations.NullMarked;
