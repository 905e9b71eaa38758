package dev.colonnade.spark.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A field of a sweep's records, and its values as bytes. Seeds derive from these bytes, so they must never change.
 *
 * @param scalar the type itself, or that of an array's or a list's elements
 */
public record Column(String name, Class<?> type, Class<?> scalar, Kind kind) implements Serializable {
    /** What a scalar is. */
    public enum Kind {
        BOOLEAN,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        STRING,
        ENUM
    }

    private static final Map<Class<?>, Kind> KINDS = Map.of(
            Boolean.class, Kind.BOOLEAN,
            Byte.class, Kind.BYTE,
            Short.class, Kind.SHORT,
            Integer.class, Kind.INT,
            Long.class, Kind.LONG,
            Float.class, Kind.FLOAT,
            Double.class, Kind.DOUBLE,
            String.class, Kind.STRING);

    static Column of(Field field) {
        Class<?> type = field.type();
        Class<?> scalar = type == List.class ? elementOf(field) : type.isArray() ? type.getComponentType() : type;
        Kind kind = scalar.isEnum()
                ? Kind.ENUM
                : KINDS.get(MethodType.methodType(scalar).wrap().returnType());
        if (kind == null) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A sweep cannot keep " + field + ", a " + type.getSimpleName() + ".",
                    "Use numbers, booleans, strings, enums, arrays and lists of those, and nested records.");
        }
        return new Column(field.path().replace('.', '_'), type, scalar, kind);
    }

    /** Returns the elements of an array or a list. */
    public static @Nullable Object[] elements(Object sequence) {
        if (sequence instanceof List<?> list) {
            return list.toArray();
        }
        @Nullable Object[] elements = new @Nullable Object[Array.getLength(sequence)];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = Array.get(sequence, i);
        }
        return elements;
    }

    public boolean isSequence() {
        return type != scalar;
    }

    void write(DataOutputStream out, @Nullable Object value) throws IOException {
        if (!isSequence() || value == null) {
            writeScalar(out, value);
            return;
        }
        @Nullable Object[] elements = elements(value);
        out.writeBoolean(true);
        out.writeInt(elements.length);
        for (Object element : elements) {
            writeScalar(out, element);
        }
    }

    @Nullable
    Object read(DataInputStream in) throws IOException {
        if (!in.readBoolean()) {
            return null;
        }
        if (!isSequence()) {
            return readScalar(in);
        }
        int length = in.readInt();
        Object array = Array.newInstance(scalar, length);
        for (int i = 0; i < length; i++) {
            if (in.readBoolean()) {
                Array.set(array, i, readScalar(in));
            }
        }
        return type.isArray() ? array : Collections.unmodifiableList(Arrays.asList((Object[]) array));
    }

    private void writeScalar(DataOutputStream out, @Nullable Object value) throws IOException {
        out.writeBoolean(value != null);
        if (value == null) {
            return;
        }
        switch (kind) {
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case BYTE -> out.writeByte((Byte) value);
            case SHORT -> out.writeShort((Short) value);
            case INT -> out.writeInt((Integer) value);
            case LONG -> out.writeLong((Long) value);
            case FLOAT -> out.writeFloat((Float) value);
            case DOUBLE -> out.writeDouble((Double) value);
            case STRING -> {
                // Unlike getBytes, this refuses half of a surrogate pair, which Parquet cannot hold.
                ByteBuffer text = UTF_8.newEncoder().encode(CharBuffer.wrap((String) value));
                out.writeInt(text.limit());
                out.write(text.array(), text.arrayOffset(), text.limit());
            }
            case ENUM -> out.writeUTF(((Enum<?>) value).name());
        }
    }

    private Object readScalar(DataInputStream in) throws IOException {
        return switch (kind) {
            case BOOLEAN -> in.readBoolean();
            case BYTE -> in.readByte();
            case SHORT -> in.readShort();
            case INT -> in.readInt();
            case LONG -> in.readLong();
            case FLOAT -> in.readFloat();
            case DOUBLE -> in.readDouble();
            case STRING -> new String(in.readNBytes(in.readInt()), UTF_8);
            case ENUM -> {
                String label = in.readUTF();
                yield Arrays.stream(scalar.getEnumConstants())
                        .filter(constant -> ((Enum<?>) constant).name().equals(label))
                        .findFirst()
                        .orElseThrow(() -> new IOException(scalar.getSimpleName() + " no longer has " + label));
            }
        };
    }

    private static Class<?> elementOf(Field field) {
        Class<?> owner = field.component();
        Type declared = owner;
        for (String name : field.path().split("\\.", -1)) {
            for (RecordComponent member : owner.getRecordComponents()) {
                if (member.getName().equals(name)) {
                    owner = member.getType();
                    declared = member.getGenericType();
                }
            }
        }
        return declared instanceof ParameterizedType list
                        && list.getActualTypeArguments()[0] instanceof Class<?> element
                ? element
                : Object.class;
    }
}
