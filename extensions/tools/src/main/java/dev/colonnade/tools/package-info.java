/** The entry point of the tools. */
@NullMarked
package dev.colonnade.tools;

import org.jspecify.annotations.NullMarked;
