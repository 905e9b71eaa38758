package dev.colonnade.data;

import dev.colonnade.core.ErrorCode;

/** The errors of tables and their files, each with the rule that was broken. */
public enum DataError implements ErrorCode {
    /** A file is a table: Parquet, or CSV whose rows have as many cells as its header. */
    BAD_TABLE("A file is a table: Parquet, or CSV whose rows have as many cells as its header."),
    /** Each field matches exactly one column. */
    NO_MATCH("Each field matches exactly one column."),
    /** A value passes between a cell and a field unchanged, and its constructor and validator accept it. */
    BAD_VALUE("A value passes between a cell and a field unchanged, and its constructor and validator accept it."),
    /** A field is of a type that a column can hold. */
    UNSUPPORTED_FIELD("A field is of a type that a column can hold."),
    /** A query is one statement that DuckDB can run, and that returns rows. */
    QUERY_FAILED("A query is one statement that DuckDB can run, and that returns rows.");

    private final String expected;

    DataError(String expected) {
        this.expected = expected;
    }

    @Override
    public String expected() {
        return expected;
    }
}
