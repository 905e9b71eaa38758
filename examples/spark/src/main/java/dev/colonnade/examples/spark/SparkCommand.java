package dev.colonnade.examples.spark;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.examples.cli.SimulationCommand;
import dev.colonnade.spark.SparkError;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that runs on an embedded Spark, or on a cluster. */
abstract class SparkCommand extends SimulationCommand {
    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "A Spark master, such as spark://host:7077, in place of an embedded Spark.")
    @Nullable
    String master;

    @Override
    protected boolean isBadInput(ErrorCode code) {
        return code instanceof SparkError || code == CoreError.INVALID_ARGUMENT || code == CoreError.LIMIT_EXCEEDED;
    }
}
