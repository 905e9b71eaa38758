/** The server, its guards, and the two requests that the page makes. */
@NullMarked
package dev.colonnade.explorer.http;

import org.jspecify.annotations.NullMarked;
