/** An epidemic among moving agents: the example of a large simulation. */
@NullMarked
package dev.colonnade.examples.epidemic;

import org.jspecify.annotations.NullMarked;
