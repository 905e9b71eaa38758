package dev.colonnade.data.cli;

import dev.colonnade.core.ErrorCode;
import dev.colonnade.data.Plot;
import dev.colonnade.tools.cli.OutputFile;
import dev.colonnade.tools.cli.Subcommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Draws a recording. */
@Command(name = "plot", description = "Draws the columns of a recording over its steps, as a PNG.")
final class PlotCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "A recording, or the folder that a killed run left.")
    Path table;

    @Parameters(index = "1..*", paramLabel = "COLUMN", description = "What to draw; all columns if none is named.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--image",
            paramLabel = "FILE",
            defaultValue = "plot.png",
            converter = OutputFile.class,
            description = "Where to write the chart.")
    Path image;

    @Override
    public Integer call() {
        Plot.draw(table, image, columns.toArray(String[]::new));
        out().println("chart: " + image);
        return ExitCode.OK;
    }

    @Override
    protected boolean isBadInput(ErrorCode code) {
        return true;
    }
}
