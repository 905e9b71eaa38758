/** The agent models in MASON, to the same rules as the examples and as its manual would have them. */
@NullMarked
package dev.colonnade.bench.compare.mason;

import org.jspecify.annotations.NullMarked;
