package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.Tick;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One system's values that are the same for every row. They are all read before a run, even those that the lambda
 * reads only on some branch. So a read that fails is no error: it means that the lambda itself has to run.
 */
public final class Uniforms {
    private final List<Source> sources;
    private final List<Object> captured;
    private final @Nullable Object[] objects;
    private final long[] bits;
    private List<Class<?>> uninitialised;

    /** Binds a program to the values that one instance of its lambda captured. */
    public Uniforms(Program program, Body body) {
        this.sources = program.needs().sources();
        this.uninitialised = program.needs().classes();
        this.captured = body.captured();
        this.objects = new Object[sources.size()];
        this.bits = new long[sources.size()];
    }

    /** Returns the primitives by slot: whole numbers as {@code long}s, the others as the bits of a {@code double}. */
    public long[] bits() {
        return bits;
    }

    /** Reads every value anew. Returns null, or what went wrong. */
    public @Nullable String refresh(Tick tick, long randomKey) {
        try {
            initialiseClasses();
            for (int slot = 0; slot < bits.length; slot++) {
                read(slot, tick, randomKey);
            }
            return null;
        } catch (RuntimeException | ReflectiveOperationException | LinkageError e) {
            return e instanceof Refusal refusal ? refusal.reason() : e.toString();
        }
    }

    // Inlined code no longer triggers the static initialisers that the lambda's first call would.
    private void initialiseClasses() throws ClassNotFoundException {
        if (!uninitialised.isEmpty()) {
            for (Class<?> type : uninitialised) {
                Class.forName(type.getName(), true, type.getClassLoader());
            }
            uninitialised = List.of();
        }
    }

    @SuppressWarnings("EnumOrdinal") // Columns hold enums as ordinals.
    private void read(int slot, Tick tick, long randomKey) throws IllegalAccessException {
        switch (sources.get(slot)) {
            case Source.Captured(int index) -> keep(slot, captured.get(index), "a captured value");
            case Source.Resource(Class<?> type) -> keep(slot, tick.resource(type), "a resource");
            case Source.StaticField(Field field) -> readField(slot, field, null);
            case Source.InstanceField(int owner, Field field) -> readField(slot, field, objects[owner]);
            case Source.Cast(int from, Class<?> type) -> objects[slot] = type.cast(objects[from]);
            case Source.Ordinal(int of) -> bits[slot] = ((Enum<?>) Objects.requireNonNull(objects[of])).ordinal();
            case Source.Moment moment ->
                bits[slot] = switch (moment) {
                    case DT -> Double.doubleToRawLongBits(tick.dt());
                    case ALPHA -> Double.doubleToRawLongBits(tick.alpha());
                    case STEP -> tick.step();
                    case RANDOM_KEY -> randomKey;
                };
        }
    }

    private void readField(int slot, Field field, @Nullable Object owner) throws IllegalAccessException {
        switch (TypeKind.from(field.getType())) {
            case REFERENCE -> keep(slot, field.get(owner), field.getName());
            case BOOLEAN -> bits[slot] = field.getBoolean(owner) ? 1 : 0;
            case FLOAT, DOUBLE -> bits[slot] = Double.doubleToRawLongBits(field.getDouble(owner));
            default -> bits[slot] = field.getLong(owner);
        }
    }

    private void keep(int slot, @Nullable Object value, String name) {
        objects[slot] = value;
        bits[slot] = switch (value) {
            case null -> throw new Refusal(name + " is null");
            case Boolean flag -> flag ? 1 : 0;
            case Character character -> character;
            case Float number -> Double.doubleToRawLongBits(number);
            case Double number -> Double.doubleToRawLongBits(number);
            case Byte _, Short _, Integer _, Long _ -> ((Number) value).longValue();
            default -> 0;
        };
    }
}
