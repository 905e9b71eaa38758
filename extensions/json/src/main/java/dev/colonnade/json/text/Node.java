package dev.colonnade.json.text;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.json.SceneError;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JSON value that knows where it stands, so that an error can say so. Numbers stay text until their type is known. */
public final class Node {
    public enum Kind {
        OBJECT("an object"),
        ARRAY("an array"),
        STRING("a string"),
        NUMBER("a number"),
        BOOLEAN("true or false"),
        NULL("null");

        private final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    private static final int SHOWN_CHARACTERS = 60;
    private static final int SHOWN_NAMES = 30;

    final @Nullable Node parent;
    Map<String, Node> members = Map.of();
    List<Node> items = List.of();

    private final String key;
    private final int line;
    private final Kind kind;
    private final String text;

    Node(@Nullable Node parent, String key, int line, Kind kind, String text) {
        this.parent = parent;
        this.key = key;
        this.line = line;
        this.kind = kind;
        this.text = text;
    }

    /** Returns a member's name, an item's index, or the root's file. */
    public String key() {
        return key;
    }

    public int line() {
        return line;
    }

    public boolean is(Kind wanted) {
        return kind == wanted;
    }

    /** Returns a scalar as it was written, and refuses any other kind. */
    public String text(Kind wanted) {
        if (kind != wanted) {
            throw unexpected(wanted.words);
        }
        return text;
    }

    public String string() {
        return text(Kind.STRING);
    }

    public Collection<Node> members() {
        text(Kind.OBJECT);
        return members.values();
    }

    public List<Node> items() {
        text(Kind.ARRAY);
        return items;
    }

    public Optional<Node> find(String name) {
        return Optional.ofNullable(members.get(name));
    }

    public Node get(String name) {
        return find(name).orElseThrow(() -> fault(SceneError.BAD_SCENE, "\"" + name + "\" is missing.", "Add it."));
    }

    /** Returns the members of an object that may be left out. */
    public Collection<Node> membersOf(String name) {
        return find(name).map(Node::members).orElse(List.of());
    }

    /** Returns the items of an array that may be left out. */
    public List<Node> itemsOf(String name) {
        return find(name).map(Node::items).orElse(List.of());
    }

    /** Refuses anything but an object with some of these members. */
    public void allowOnly(List<String> keys) {
        for (Node member : members()) {
            if (!keys.contains(member.key)) {
                throw member.unknown("key", member.key, keys, "Correct it.");
            }
        }
    }

    public ColonnadeException unexpected(String wanted) {
        return fault(SceneError.BAD_VALUE, "Expected " + wanted + ", but found " + this + ".", "Correct the value.");
    }

    public ColonnadeException unknown(String what, String name, Collection<String> known, String remedy) {
        String others = known.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(meant -> "Letter case matters: write '" + meant + "'.")
                .orElseGet(() -> remedy + " Known are "
                        + known.stream().sorted().limit(SHOWN_NAMES).toList()
                        + (known.size() > SHOWN_NAMES ? " and more." : "."));
        return fault(SceneError.UNKNOWN_NAME, "There is no " + what + " '" + shorten(name) + "'.", others);
    }

    public ColonnadeException fault(SceneError error, String detail, String hint) {
        return error.because(place(line) + detail, hint);
    }

    /** Reports that the user's code threw for this value. */
    public ColonnadeException refusedBy(String code, Throwable cause) {
        String reason = cause instanceof ColonnadeException known ? known.detail() : code + " threw " + cause;
        return SceneError.BAD_VALUE.because(place(line) + reason, "Correct the value; nothing was loaded.", cause);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case OBJECT, ARRAY -> kind.words;
            case STRING -> '"' + shorten(text) + '"';
            default -> shorten(text);
        };
    }

    String place(int atLine) {
        String path = "";
        Node node = this;
        for (; node.parent != null; node = node.parent) {
            path = (node.parent.is(Kind.ARRAY) ? "[" + node.key + "]" : "." + node.key) + path;
        }
        return node.key + ", line " + atLine + ", at $" + path + ": ";
    }

    private static String shorten(String text) {
        return text.length() <= SHOWN_CHARACTERS ? text : text.substring(0, SHOWN_CHARACTERS) + "...";
    }
}
