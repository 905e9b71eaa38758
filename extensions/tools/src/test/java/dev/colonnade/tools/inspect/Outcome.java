package dev.colonnade.tools.inspect;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import dev.colonnade.tools.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** What a command did. */
record Outcome(int code, String out, String err) {
    static Outcome of(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int code = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Outcome(code, out.toString(), err.toString());
    }

    static JsonObject parse(String json) {
        return new GsonBuilder().setStrictness(Strictness.STRICT).create().fromJson(json, JsonObject.class);
    }

    static List<JsonObject> list(JsonObject parent, String name) {
        return parent.getAsJsonArray(name).asList().stream()
                .map(JsonObject.class::cast)
                .toList();
    }
}
