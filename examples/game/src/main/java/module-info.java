/** A game in an OpenGL window, which {@code bench/run game} starts. */
module dev.colonnade.examples.game {
    requires dev.colonnade.examples;
    requires dev.colonnade.json;
    requires dev.colonnade.states;
    requires dev.colonnade.tools;
    requires java.desktop;
    requires jdk.management;
    requires org.lwjgl.glfw;
    requires org.lwjgl.opengl;

    opens dev.colonnade.examples.game to
            dev.colonnade.core,
            info.picocli;
}
