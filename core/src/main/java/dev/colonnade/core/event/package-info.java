/** Events and removal notices: streams in columns, with a cursor per reader. */
@NullMarked
package dev.colonnade.core.event;

import org.jspecify.annotations.NullMarked;
