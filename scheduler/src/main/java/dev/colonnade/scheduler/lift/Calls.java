package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.clock.Draws;
import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces a call with its result, by inlining it or by knowing what it means. */
final class Calls {
    private static final int MAX_DEPTH = 32;

    /** The result of a method that has none. */
    private static final Value VOID = new Value.Opaque("the result of a void method");

    // Their static methods are either plain Java, which means the same inlined, or native and so refused.
    private static final Set<Class<?>> INLINED_JDK_CLASSES =
            Set.of(Math.class, Integer.class, Long.class, Float.class, Double.class, Short.class, Byte.class);

    private final Reading reading;
    private final Column entityIndex;
    private int depth;

    Calls(Reading reading, Column entityIndex) {
        this.reading = reading;
        this.entityIndex = entityIndex;
    }

    Value construct(Class<?> type, MethodTypeDesc constructor, List<Value> arguments) {
        List<Value> all = new ArrayList<>(arguments);
        all.addFirst(reading.heap().allocate(type));
        invoke(type, ConstantDescs.INIT_NAME, constructor, false, all);
        return all.getFirst();
    }

    /** Returns the result of a call. The receiver, if there is one, is the first argument. */
    Value invoke(Class<?> owner, String name, MethodTypeDesc type, boolean virtual, List<Value> arguments) {
        if (arguments.size() > type.parameterCount()) {
            Value known = knownMethod(owner, name, arguments);
            if (known != null) {
                return known;
            }
        } else if (owner == Objects.class && name.equals("requireNonNull")) {
            reading.heap().requireNonNull(arguments.getFirst());
            return arguments.getFirst();
        } else if (owner == Math.class) {
            Node result = MathFunctions.apply(reading.graph(), name, type, arguments);
            if (result != null) {
                return result;
            }
        }
        Class<?> exact = virtual ? Value.exactClass(arguments.getFirst()) : null;
        if (Members.isJdk(exact == null ? owner : exact) && (virtual || !INLINED_JDK_CLASSES.contains(owner))) {
            throw Members.cannotFollow(owner, name);
        }
        return inline(virtual ? dispatch(owner, name, type, exact) : Members.method(owner, name, type), arguments);
    }

    private static Members.Code dispatch(Class<?> owner, String name, MethodTypeDesc type, @Nullable Class<?> exact) {
        if (exact != null && Members.isJdk(owner)) {
            return Members.method(exact, name, type);
        }
        Members.Code declared = Members.method(owner, name, type);
        if (declared.is(AccessFlag.PRIVATE) || declared.is(AccessFlag.FINAL)) {
            return declared;
        }
        if (exact == null) {
            throw new Refusal("calls " + owner.getSimpleName() + "." + name + ", which can be overridden");
        }
        Members.Code selected = Members.method(exact, name, type);
        boolean overrides = declared.is(AccessFlag.PUBLIC)
                || declared.is(AccessFlag.PROTECTED)
                || selected.owner().getPackageName().equals(declared.owner().getPackageName());
        if (!overrides) {
            throw Members.cannotFollow(owner, name);
        }
        return selected;
    }

    private Value inline(Members.Code code, List<Value> arguments) {
        if (code.model().code().isEmpty() || code.is(AccessFlag.SYNCHRONIZED)) {
            throw Members.cannotFollow(code.owner(), code.name());
        }
        if (++depth > MAX_DEPTH) {
            throw new Refusal("is recursive, or more than " + MAX_DEPTH + " calls deep");
        }
        if (code.is(AccessFlag.STATIC)) {
            reading.heap().initialise(code.owner());
        } else {
            reading.heap().requireNonNull(arguments.getFirst());
        }
        Site caller = reading.graph().site();
        Value result = new MethodReader(reading, code).read(arguments);
        reading.graph().moveTo(caller);
        depth--;
        return result == null ? VOID : result;
    }

    private @Nullable Value knownMethod(Class<?> owner, String name, List<Value> arguments) {
        Value receiver = arguments.getFirst();
        boolean alone = arguments.size() == 1;
        if (receiver == Value.Given.TICK) {
            return tick(name, arguments);
        }
        if (receiver == Value.Given.OWN_ENTITY) {
            if (!name.equals("index")) {
                throw Value.unusable(receiver);
            }
            return entityIndex();
        }
        if (receiver instanceof Value.Constant && alone && name.equals("ordinal")) {
            return reading.heap().ordinal(receiver);
        }
        boolean superConstructor = name.equals(ConstantDescs.INIT_NAME) && Members.isJdk(owner);
        return superConstructor ? VOID : null;
    }

    private Value tick(String name, List<Value> arguments) {
        Heap heap = reading.heap();
        Value last = arguments.getLast();
        return switch (name) {
            case "dt" -> heap.uniform(Source.Moment.DT, float.class);
            case "alpha" -> heap.uniform(Source.Moment.ALPHA, float.class);
            case "step" -> heap.uniform(Source.Moment.STEP, long.class);
            case "randomFloat" -> draws("toFloat", "(I)F", randomBits());
            case "randomInt" -> {
                if (!(last instanceof Node bound
                        && bound.isConstant()
                        && bound.number().intValue() > 0)) {
                    throw new Refusal("calls randomInt with a bound that is not a positive constant");
                }
                yield draws("toInt", "(II)I", randomBits(), bound);
            }
            case "resource" -> {
                if (!(last instanceof Value.ClassLiteral(Class<?> type))) {
                    throw new Refusal("names a resource by something other than a class literal");
                }
                yield heap.uniform(new Source.Resource(type), type);
            }
            default -> throw Members.cannotFollow(Tick.class, name);
        };
    }

    private Value randomBits() {
        Node draw = reading.draws;
        Value key = reading.heap().uniform(Source.Moment.RANDOM_KEY, long.class);
        reading.draws = reading.graph().apply(Op.ADD, draw, 1);
        return draws("bits", "(JII)I", key, entityIndex(), draw);
    }

    // Inlining the generator's own code keeps lifted random numbers equal to the others.
    private Value draws(String name, String descriptor, Value... arguments) {
        return invoke(Draws.class, name, MethodTypeDesc.ofDescriptor(descriptor), false, List.of(arguments));
    }

    private Node entityIndex() {
        return reading.graph().node(Op.LOAD, TypeKind.INT, List.of(), entityIndex);
    }
}
