/** The threads that share a job's tasks. */
@NullMarked
package dev.colonnade.scheduler.worker;

import org.jspecify.annotations.NullMarked;
