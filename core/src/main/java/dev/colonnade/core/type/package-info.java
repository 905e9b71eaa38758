/** What users' classes mean: descriptors, layouts in columns, and the generated code between records and columns. */
@NullMarked
package dev.colonnade.core.type;

import org.jspecify.annotations.NullMarked;
