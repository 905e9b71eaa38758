/** Parsing, option types and error reports that the commands share. */
@NullMarked
package dev.colonnade.tools.cli;

import org.jspecify.annotations.NullMarked;
