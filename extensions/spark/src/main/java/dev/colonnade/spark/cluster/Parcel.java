package dev.colonnade.spark.cluster;

import dev.colonnade.spark.SparkError;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;

/** A task's input or output, already serialised. Kryo, which many clusters use for those, cannot handle records. */
final class Parcel<T> implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;

    Parcel(T value) {
        var out = new ByteArrayOutputStream();
        serialise(value, out);
        bytes = out.toByteArray();
    }

    /** Refuses a user's model before any task starts, in plainer words than Spark would. */
    static void checkSerializable(Object model) {
        serialise(model, OutputStream.nullOutputStream());
    }

    @SuppressWarnings("unchecked") // The constructor wrote a T.
    T open() {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("The driver and an executor have different classes", e);
        }
    }

    private static void serialise(Object value, OutputStream bytes) {
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw SparkError.NOT_SERIALIZABLE.because(
                    "The model cannot be sent to the executors: " + e + ".",
                    "Make it a static method, or let it capture only serialisable values. Build worlds inside it.",
                    e);
        }
    }
}
