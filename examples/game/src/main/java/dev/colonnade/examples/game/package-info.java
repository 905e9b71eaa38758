/** A game in which towers hold off a swarm. Start reading at {@code Game}, which installs its plugins. */
@NullMarked
package dev.colonnade.examples.game;

import org.jspecify.annotations.NullMarked;
