/** Reports, timing, the JMX bean and Flight Recorder events. */
@NullMarked
package dev.colonnade.scheduler.inspect;

import org.jspecify.annotations.NullMarked;
