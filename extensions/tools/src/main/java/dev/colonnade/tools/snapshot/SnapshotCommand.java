package dev.colonnade.tools.snapshot;

import dev.colonnade.core.Snapshot;
import dev.colonnade.tools.cli.Escapes;
import dev.colonnade.tools.cli.Subcommand;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Lists what a snapshot holds. */
@Command(
        name = "snapshot",
        description = "Verifies a snapshot's checksums and lists its types, fields and counts.",
        footer = "bench/run snapshot FILE --export FOLDER writes its tables as Parquet files.")
public final class SnapshotCommand extends Subcommand {

    @Parameters(paramLabel = "FILE", description = "A file from Snapshot.save.")
    Path file;

    @Override
    public Integer call() {
        Snapshot.Contents contents = Snapshot.at(file).contents();
        print("%s, entities: %,d", contents.isWholeWorld() ? "whole world" : "selection", contents.entities());
        for (Snapshot.Type type : contents.components()) {
            print("component %s: %,d", type.name(), type.count());
            printFields(type);
        }
        for (Snapshot.Type type : contents.resources()) {
            print("resource %s", type.name());
            printFields(type);
        }
        contents.relations()
                .forEach((relation, edges) ->
                        print("%s %s: %,d", relation.isHierarchy() ? "hierarchy" : "relation", relation.name(), edges));
        for (Snapshot.LinkType links : contents.links()) {
            print("%slinks %s: %,d", links.isDirected() ? "" : "undirected ", links.name(), links.count());
            links.type().ifPresent(this::printFields);
        }
        contents.sections().forEach(name -> print("section %s", name));
        return ExitCode.OK;
    }

    private void printFields(Snapshot.Type type) {
        type.fields().forEach((path, kind) -> print("  %s: %s", path, kind));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private void print(String format, Object... values) {
        out().println(Escapes.printable(String.format(Locale.ROOT, format, values)));
    }
}
