/** Parquet, CSV and SQL over a world. */
@SuppressWarnings("module")
module dev.colonnade.data {
    requires transitive dev.colonnade.scheduler;
    requires transitive java.sql;
    requires duckdb.jdbc;
    requires java.desktop;
    requires org.jfree.jfreechart;
    requires static dev.colonnade.tools;

    exports dev.colonnade.data;
}
