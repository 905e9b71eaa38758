/** The result of a comparison, as a table, as JSON and as a chart. */
@NullMarked
package dev.colonnade.bench.compare.report;

import org.jspecify.annotations.NullMarked;
