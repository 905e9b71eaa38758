package dev.colonnade.json;

import dev.colonnade.core.ErrorCode;

/** The errors of scenes, each with the rule that was broken. */
public enum SceneError implements ErrorCode {
    /** A scene is one JSON object of the documented form, which says each thing once. */
    BAD_SCENE("A scene is one JSON object of the documented form, which says each thing once."),
    /** Each name in a scene means something in the scene or in its world. */
    UNKNOWN_NAME("Each name in a scene means something in the scene or in its world."),
    /** A value is complete, fits its fields exactly, and passes its constructor, decoder and validator. */
    BAD_VALUE("A value is complete, fits its fields exactly, and passes its constructor, decoder and validator."),
    /** What a written entity points at is written too, or has a name. */
    LOOSE_END("What a written entity points at is written too, or has a name.");

    private final String expected;

    SceneError(String expected) {
        this.expected = expected;
    }

    @Override
    public String expected() {
        return expected;
    }
}
