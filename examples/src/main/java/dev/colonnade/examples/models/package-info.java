/** Three standard agent models, and the command that runs them. */
@NullMarked
package dev.colonnade.examples.models;

import org.jspecify.annotations.NullMarked;
