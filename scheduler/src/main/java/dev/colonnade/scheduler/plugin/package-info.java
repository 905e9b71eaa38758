/** Installing and removing plugins, and saving their data. */
@NullMarked
package dev.colonnade.scheduler.plugin;

import org.jspecify.annotations.NullMarked;
