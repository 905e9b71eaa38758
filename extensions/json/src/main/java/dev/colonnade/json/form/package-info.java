/** How each declared type looks in a scene. */
@NullMarked
package dev.colonnade.json.form;

import org.jspecify.annotations.NullMarked;
