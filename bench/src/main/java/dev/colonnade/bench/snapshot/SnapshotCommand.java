package dev.colonnade.bench.snapshot;

import dev.colonnade.core.Snapshot;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Lists what a snapshot holds. */
@Command(name = "snapshot", description = "Verifies a snapshot's checksums and lists its types, fields and counts.")
public final class SnapshotCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A file from Snapshot.save, or from demo --save.")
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
        contents.sections().forEach(name -> print("section %s", name));
        return ExitCode.OK;
    }

    private void printFields(Snapshot.Type type) {
        type.fields().forEach((path, kind) -> print("  %s: %s", path, kind));
    }

    /** The names come from the file, so their control characters are kept from the terminal. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private void print(String format, Object... values) {
        spec.commandLine()
                .getOut()
                .println(String.format(Locale.ROOT, format, values).replaceAll("\\p{Cc}", "?"));
    }
}
