package dev.colonnade.json.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.json.SceneError;
import dev.colonnade.json.text.Node.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Turns Jackson's tokens into nodes. Jackson's own tree keeps no lines. */
public final class Parser {
    private static final int MAX_DEPTH = 500;
    private static final int MAX_KEY_LENGTH = 1000;
    private static final int MAX_DIGITS = 1000;
    private static final String TEXT = "The scene";

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_HEXADECIMAL_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNameLength(MAX_KEY_LENGTH)
                    .maxNumberLength(MAX_DIGITS)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonParser tokens;

    /** The innermost object or array that has not ended. */
    private Node open;

    private Parser(JsonParser tokens, String source) {
        this.tokens = tokens;
        this.open = new Node(null, source, 1, Kind.OBJECT, "");
    }

    public static Node read(InputStream in, String source) {
        try (JsonParser tokens = JSON.createParser(ObjectReadContext.empty(), in)) {
            return new Parser(tokens, source).document();
        } catch (JacksonException e) {
            throw unreadable(source, e.getCause() instanceof IOException cause ? cause : e);
        }
    }

    /** Goes through bytes, because only there does Jackson pass over a byte-order mark. */
    public static Node read(String text) {
        try {
            ByteBuffer bytes = UTF_8.newEncoder().encode(CharBuffer.wrap(text));
            return read(new ByteArrayInputStream(bytes.array(), bytes.arrayOffset(), bytes.limit()), TEXT);
        } catch (CharacterCodingException e) {
            throw SceneError.BAD_SCENE.because(TEXT + " holds half of a surrogate pair.", "Write it as an escape.", e);
        }
    }

    public static ColonnadeException unreadable(String source, Exception cause) {
        return CoreError.IO_FAILED.because(
                source + " cannot be read: " + cause, "Check the path, and that the file is text in UTF-8.", cause);
    }

    private Node document() {
        Node root = open;
        try {
            if (tokens.nextToken() != JsonToken.START_OBJECT) {
                throw malformed("A scene starts with '{'.", "Write it as {\"entities\": [...]}.");
            }
            fill(root);
            if (tokens.nextToken() != null) {
                throw malformed("More follows the scene's last '}'.", "Put all entities into one \"entities\".");
            }
            return root;
        } catch (JacksonIOException e) {
            throw e;
        } catch (JacksonException e) {
            throw SceneError.BAD_SCENE.because(
                    open.place(tokens.currentLocation().getLineNr()) + e.getOriginalMessage(),
                    "Correct the JSON there, and save it as UTF-8.",
                    e);
        }
    }

    private void fill(Node container) {
        Node outer = open;
        open = container;
        if (container.is(Kind.OBJECT)) {
            container.members = new LinkedHashMap<>();
            while (tokens.nextToken() != JsonToken.END_OBJECT) {
                String key = tokens.currentName();
                container.members.put(key, value(tokens.nextToken(), key));
            }
        } else {
            container.items = new ArrayList<>();
            while (tokens.nextToken() != JsonToken.END_ARRAY) {
                container.items.add(value(tokens.currentToken(), Integer.toString(container.items.size())));
            }
        }
        open = outer;
    }

    private Node value(@Nullable JsonToken token, String key) {
        Kind kind = switch (token) {
            case START_OBJECT -> Kind.OBJECT;
            case START_ARRAY -> Kind.ARRAY;
            case VALUE_STRING -> Kind.STRING;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Kind.NUMBER;
            case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
            case VALUE_NULL -> Kind.NULL;
            case null, default -> throw malformed("A value is missing.", "Add it.");
        };
        Node node = new Node(open, key, tokens.currentTokenLocation().getLineNr(), kind, tokens.getString());
        if (kind == Kind.OBJECT || kind == Kind.ARRAY) {
            fill(node);
        }
        return node;
    }

    private ColonnadeException malformed(String detail, String hint) {
        return SceneError.BAD_SCENE.because(open.place(tokens.currentLocation().getLineNr()) + detail, hint);
    }
}
