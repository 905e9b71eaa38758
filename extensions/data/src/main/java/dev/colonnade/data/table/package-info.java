/** Rows on their way into DuckDB: the database, columns and their names, and tables made of a world's data. */
@NullMarked
package dev.colonnade.data.table;

import org.jspecify.annotations.NullMarked;
