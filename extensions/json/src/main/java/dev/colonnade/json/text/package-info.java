/** JSON in and out, through Jackson. */
@NullMarked
package dev.colonnade.json.text;

import org.jspecify.annotations.NullMarked;
