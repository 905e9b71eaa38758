package dev.colonnade.tools.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converts an option that names a file to write, so that a bad path is refused before the work and not after it. */
public final class OutputFile implements ITypeConverter<Path> {
    @Override
    public Path convert(String text) {
        var file = Path.of(text);
        var folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new TypeConversionException("'" + text + "' is a folder; name a file");
        }
        if (!Files.isDirectory(folder)) {
            throw new TypeConversionException("the folder '" + folder + "' does not exist");
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new TypeConversionException("no permission to write '" + text + "'");
        }
        return file;
    }
}
