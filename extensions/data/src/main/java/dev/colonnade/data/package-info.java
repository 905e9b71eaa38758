/** Tables in and out of a world: {@link Input} loads CSV, Parquet and JDBC results, {@link Output} writes files, {@link Recording} logs a run, {@link Plot} draws the log, and {@link Sql} queries a world. DuckDB does the parsing and the writing. */
@NullMarked
package dev.colonnade.data;

import org.jspecify.annotations.NullMarked;
