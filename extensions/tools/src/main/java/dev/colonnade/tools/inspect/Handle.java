package dev.colonnade.tools.inspect;

import dev.colonnade.core.Entity;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an entity as it prints itself, with or without the brackets. */
final class Handle implements ITypeConverter<Entity> {
    private static final Pattern FORM = Pattern.compile("(?:Entity\\[)?(\\d{1,10})v(\\d{1,10})]?");

    @Override
    public Entity convert(String text) {
        var parts = FORM.matcher(text.strip());
        if (parts.matches()) {
            long index = Long.parseLong(parts.group(1));
            long generation = Long.parseLong(parts.group(2));
            if ((index | generation) >>> Integer.SIZE == 0) {
                return Entity.fromLong(generation << Integer.SIZE | index);
            }
        }
        throw new TypeConversionException("'" + text + "' is not a handle such as 7v1 or Entity[7v1]");
    }
}
