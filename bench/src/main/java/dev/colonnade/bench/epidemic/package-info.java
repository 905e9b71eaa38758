/** An epidemic among moving agents: the example of a large simulation. */
@NullMarked
package dev.colonnade.bench.epidemic;

import org.jspecify.annotations.NullMarked;
