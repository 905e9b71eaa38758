package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Batch.LAYOUT;
import static dev.colonnade.examples.game.Movement.FACING_X;
import static dev.colonnade.examples.game.Movement.SPEED;
import static dev.colonnade.examples.game.Movement.X;
import static org.lwjgl.opengl.GL33C.*;

import dev.colonnade.core.Field;
import dev.colonnade.examples.game.Sprite.Shape;
import java.awt.image.BufferedImage;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Draws a frame with one instanced call of OpenGL 3.3. Entities are packed straight into its mapped vertex buffer. */
final class GlDisplay implements Display {
    private static final String VERTEX_SHADER = """
            #version 330 core
            in vec2 position;
            in vec2 facing;
            in float speed;
            in float size;
            in vec4 colour;
            in float shape;
            uniform vec2 scale;
            uniform float lag;
            out vec3 texel;
            flat out vec4 tint;

            void main() {
                vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
                vec2 offset = mat2(facing, -facing.y, facing.x) * (2 * corner - 1) * size;
                gl_Position = vec4((position - facing * speed * lag + offset) * scale, 0, 1);
                texel = vec3(corner, shape);
                tint = colour;
            }
            """;
    private static final String FRAGMENT_SHADER = """
            #version 330 core
            in vec3 texel;
            flat in vec4 tint;
            uniform sampler2DArray shapes;
            out vec4 pixel;

            void main() {
                pixel = tint * texture(shapes, texel).r;
            }
            """;
    private static final int TEXELS = 64;

    private final int program = glCreateProgram();
    private final int lagUniform;
    private int width = PIXELS_ACROSS;
    private int height = PIXELS_DOWN;
    private int instances;

    /** Needs a current context, which owns all that is created here. */
    GlDisplay() {
        compile(GL_VERTEX_SHADER, VERTEX_SHADER);
        compile(GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
        glLinkProgram(program);
        if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
            throw new IllegalStateException(glGetProgramInfoLog(program));
        }
        glUseProgram(program);
        glUniform2f(glGetUniformLocation(program, "scale"), 2f / WIDTH, -2f / HEIGHT);
        lagUniform = glGetUniformLocation(program, "lag");

        glBindVertexArray(glGenVertexArrays());
        glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
        attribute("position", 2, GL_FLOAT, X);
        attribute("facing", 2, GL_FLOAT, FACING_X);
        attribute("speed", 1, GL_FLOAT, SPEED);
        attribute("size", 1, GL_FLOAT, Batch.SIZE);
        attribute("colour", GL_BGRA, GL_UNSIGNED_BYTE, Batch.COLOUR);
        attribute("shape", 1, GL_UNSIGNED_BYTE, Batch.SHAPE);
        uploadShapes();

        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glClearColor((BACKGROUND >> 16) / 255f, (BACKGROUND >> 8 & 0xFF) / 255f, (BACKGROUND & 0xFF) / 255f, 1);
    }

    /** Fits the view into a framebuffer of this size. */
    void resize(int width, int height) {
        this.width = Math.max(1, width);
        this.height = Math.max(1, height);
        int across = Math.min(width, height * WIDTH / HEIGHT), down = across * HEIGHT / WIDTH;
        glViewport((width - across) / 2, (height - down) / 2, across, down);
    }

    @Override
    public MemorySegment begin(long bytes) {
        // New storage spares a wait for the device, which may still be reading the last frame's.
        glBufferData(GL_ARRAY_BUFFER, bytes, GL_STREAM_DRAW);
        return MemorySegment.ofBuffer(Objects.requireNonNull(
                glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY, bytes, null), "OpenGL is out of memory"));
    }

    @Override
    public void end(int instances, float lag) {
        this.instances = instances;
        glUnmapBuffer(GL_ARRAY_BUFFER);
        glUniform1f(lagUniform, lag);
        draw();
    }

    @Override
    public BufferedImage picture() {
        // A swap leaves the back buffer undefined.
        draw();
        int[] pixels = new int[width * height];
        glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
        var picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, width * (height - 1), -width);
        return picture;
    }

    private void draw() {
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, instances);
    }

    private void compile(int kind, String source) {
        int shader = glCreateShader(kind);
        glShaderSource(shader, source);
        glCompileShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) {
            throw new IllegalStateException(glGetShaderInfoLog(shader));
        }
        glAttachShader(program, shader);
    }

    private void attribute(String name, int size, int type, Field first) {
        int location = glGetAttribLocation(program, name);
        glVertexAttribPointer(location, size, type, size == GL_BGRA, LAYOUT.stride(), LAYOUT.offset(first));
        glVertexAttribDivisor(location, 1);
        glEnableVertexAttribArray(location);
    }

    /** Makes a texture with a layer for each shape. */
    private static void uploadShapes() {
        Shape[] shapes = Shape.values();
        var texels = ByteBuffer.allocateDirect(shapes.length * TEXELS * TEXELS);
        for (Shape shape : shapes) {
            for (int y = 0; y < TEXELS; y++) {
                for (int x = 0; x < TEXELS; x++) {
                    texels.put((byte) (shape.covers((2f * x + 1) / TEXELS - 1, (2f * y + 1) / TEXELS - 1) ? 255 : 0));
                }
            }
        }
        glBindTexture(GL_TEXTURE_2D_ARRAY, glGenTextures());
        glTexImage3D(
                GL_TEXTURE_2D_ARRAY,
                0,
                GL_R8,
                TEXELS,
                TEXELS,
                shapes.length,
                0,
                GL_RED,
                GL_UNSIGNED_BYTE,
                texels.flip());
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    }
}
