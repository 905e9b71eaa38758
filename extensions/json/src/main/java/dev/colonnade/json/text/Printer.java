package dev.colonnade.json.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Prints maps, lists and scalars as strict JSON. A {@link Supplier} stands for a value that is known only by then. */
public final class Printer implements DefaultPrettyPrinter.Indenter {
    /** A value that is printed on one line. */
    public record Line(@Nullable Object value) {}

    private static final JsonFactory JSON = new JsonFactory();

    private boolean inLine;

    private Printer() {}

    public static String print(Object document) {
        Printer printer = new Printer();
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator(""));
        layout.indentObjectsWith(printer);
        layout.indentArraysWith(printer);
        ObjectWriteContext context = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return layout;
            }
        };
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = JSON.createGenerator(context, bytes)) {
            printer.print(document, out);
        }
        return bytes.toString(UTF_8) + "\n";
    }

    @Override
    public void writeIndentation(JsonGenerator out, int level) {
        out.writeRaw(inLine ? " " : "\n" + "  ".repeat(level));
    }

    @Override
    public boolean isInline() {
        return false;
    }

    private void print(@Nullable Object value, JsonGenerator out) {
        switch (value) {
            case null -> out.writeNull();
            case Supplier<?> later -> print(later.get(), out);
            case Line line -> printContents(line.value(), true, out);
            case String text -> out.writeString(text);
            case Boolean truth -> out.writeBoolean(truth);
            case Float number -> out.writeNumber(number);
            case Double number -> out.writeNumber(number);
            case Number number -> out.writeNumber(number.longValue());
            default -> printContents(value, inLine, out);
        }
    }

    /** The line begins after the opening bracket, since Jackson indents an array's item as it writes that. */
    private void printContents(@Nullable Object value, boolean asLine, JsonGenerator out) {
        boolean before = inLine;
        switch (value) {
            case Map<?, ?> members -> {
                out.writeStartObject();
                inLine = asLine;
                members.forEach((key, member) -> print(member, out.writeName((String) key)));
                out.writeEndObject();
            }
            case List<?> items -> {
                out.writeStartArray();
                inLine = asLine;
                items.forEach(item -> print(item, out));
                out.writeEndArray();
            }
            case null, default -> print(value, out);
        }
        inLine = before;
    }
}
