package dev.colonnade.data.cli;

import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.Snapshot;
import dev.colonnade.data.Output;
import dev.colonnade.tools.cli.Subcommand;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The tools' {@code snapshot} command with {@code --export}, which alone needs DuckDB. */
@Command(name = "snapshot", description = "Writes a snapshot's tables as Parquet files, without its classes.")
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A file from Snapshot.save.")
    Path file;

    @Option(names = "--export", paramLabel = "FOLDER", required = true, description = "Where to write the files.")
    Path folder;

    @Override
    public Integer call() {
        Output.to(folder)
                .onProgress(rows -> err().printf(Locale.ROOT, "read %,d rows%n", rows))
                .export(Snapshot.at(file))
                .forEach(out()::println);
        return ExitCode.OK;
    }

    @Override
    protected boolean isBadInput(ErrorCode code) {
        return true;
    }
}
