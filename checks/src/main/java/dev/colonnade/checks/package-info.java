/** Tests that each library module runs on itself, by extending them. */
@NullMarked
package dev.colonnade.checks;

import org.jspecify.annotations.NullMarked;
