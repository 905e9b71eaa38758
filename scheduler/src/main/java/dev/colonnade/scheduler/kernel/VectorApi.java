package dev.colonnade.scheduler.kernel;

import static dev.colonnade.core.type.HiddenClass.describe;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.colonnade.core.type.HiddenClass;
import dev.colonnade.scheduler.graph.Column;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Emits calls of the Vector API for one lane count. The API is named only as text, so no module has to require it.
 *
 * <p>Each result is <i>pinned</i> to its exact class. In a long loop C2 puts off inlining, and would have to guess that
 * class from the profile. It stops trusting guesses once 100 have failed in all that it inlines, and it counts those of
 * the API's shared methods anew for each call. So a few failures in other loops would leave this one with virtual calls,
 * too large to finish inlining, and boxing its vectors.
 */
final class VectorApi {
    static final String MODULE = "jdk.incubator.vector";

    /** The size of the smallest vector. */
    static final int MIN_BYTES = 8;

    /** The JIT has no masks, and no casts of bytes or shorts, for fewer. Ints and floats get these, even if two are idle. */
    static final int FEWEST_NARROW_LANES = 4;

    private static final ClassDesc VECTOR = ClassDesc.of(MODULE, "Vector");
    private static final ClassDesc MASK = ClassDesc.of(MODULE, "VectorMask");
    private static final ClassDesc SPECIES = ClassDesc.of(MODULE, "VectorSpecies");
    private static final ClassDesc OPERATORS = ClassDesc.of(MODULE, "VectorOperators");
    private static final ClassDesc SEGMENT = describe(MemorySegment.class);
    private static final ClassDesc ORDER = describe(ByteOrder.class);

    private static final Map<List<Object>, Object> CLASSES = new ConcurrentHashMap<>();

    private final CodeBuilder code;
    private final HiddenClass hidden;
    private final int lanes;

    VectorApi(StageClass stage, int lanes) {
        this.code = stage.code;
        this.hidden = stage.hidden;
        this.lanes = lanes;
    }

    /** Links this module to the API, and returns the size of the processor's vectors. */
    static int open() {
        VectorApi.class
                .getModule()
                .addReads(ModuleLayer.boot().findModule(MODULE).orElseThrow());
        try {
            Class<?> shape = Class.forName(MODULE + ".VectorShape");
            Object preferred = shape.getMethod("preferredShape").invoke(null);
            int bits = (Integer) shape.getMethod("vectorBitSize").invoke(preferred);
            return Math.clamp(Integer.highestOneBit(bits), 128, 512) / Byte.SIZE;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    void pushSpecies(TypeKind kind) {
        pushSpecies(kind, lanesOf(kind));
    }

    void pushOperator(String name) {
        try {
            Class<?> type =
                    Class.forName(MODULE + ".VectorOperators").getField(name).getType();
            code.getstatic(OPERATORS, name, describe(type));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes a species and a scalar. */
    void broadcast(TypeKind kind) {
        code.invokestatic(vector(kind), "broadcast", MethodTypeDesc.of(vector(kind), SPECIES, kind.upperBound()));
        pinVector(kind);
    }

    /** Loads one cell per row. The argument pushes a segment and an offset. */
    void load(TypeKind kind, Runnable address) {
        pushSpecies(kind, lanes);
        address.run();
        code.getstatic(ORDER, "LITTLE_ENDIAN", ORDER);
        code.invokestatic(
                vector(kind), "fromMemorySegment", MethodTypeDesc.of(vector(kind), SPECIES, SEGMENT, CD_long, ORDER));
        pinVector(kind, bits(kind, lanes));
        resize(kind, lanes, lanesOf(kind));
    }

    /** Takes a vector, and stores one cell per row. */
    void store(TypeKind kind, Runnable address) {
        resize(kind, lanesOf(kind), lanes);
        address.run();
        code.getstatic(ORDER, "LITTLE_ENDIAN", ORDER);
        call(kind, "intoMemorySegment", CD_void, SEGMENT, CD_long, ORDER);
    }

    /** Takes a species, an array and an index. */
    void loadArray(TypeKind kind) {
        ClassDesc array = kind.upperBound().arrayType();
        code.invokestatic(vector(kind), "fromArray", MethodTypeDesc.of(vector(kind), SPECIES, array, CD_int));
        pinVector(kind);
    }

    /** Takes a vector, an array and an index. */
    void storeArray(TypeKind kind) {
        call(kind, "intoArray", CD_void, kind.upperBound().arrayType(), CD_int);
    }

    /** Takes a vector, an operator and the other operands. */
    void lanewise(TypeKind kind, int operands) {
        List<ClassDesc> parameters = new ArrayList<>(Collections.nCopies(operands - 1, VECTOR));
        parameters.addFirst(
                OPERATORS.nested(List.of("Unary", "Binary", "Ternary").get(operands - 1)));
        call(kind, "lanewise", vector(kind), parameters.toArray(ClassDesc[]::new));
        pinVector(kind);
    }

    /** Takes a vector, an operator and a scalar of the same kind. */
    void lanewiseWithScalar(TypeKind kind) {
        call(kind, "lanewise", vector(kind), OPERATORS.nested("Binary"), kind.upperBound());
        pinVector(kind);
    }

    /** Takes a vector, an operator and a vector. */
    void compare(TypeKind kind) {
        call(kind, "compare", MASK, OPERATORS.nested("Comparison"), VECTOR);
        pinMask(kind);
    }

    /** Takes the vector for unset lanes, that for set lanes and the mask. */
    void blend(TypeKind kind) {
        call(kind, "blend", vector(kind), VECTOR, MASK);
        pinVector(kind);
    }

    /** Takes a vector. */
    void convert(TypeKind from, TypeKind to) {
        if (from != to) {
            pushOperator(from.name().charAt(0) + "2" + to.name().charAt(0));
            pushSpecies(to);
            code.iconst_0();
            call(from, "convertShape", VECTOR, OPERATORS.nested("Conversion"), SPECIES, CD_int);
            code.checkcast(vector(to));
            pinVector(to);
        }
    }

    /** Takes a vector. */
    void reinterpret(TypeKind from, TypeKind to) {
        call(from, "reinterpretAs" + StageClass.capitalised(to) + "s", vector(to));
        pinVector(to, bits(from, lanesOf(from)));
    }

    /** Takes an int that holds a narrow cell for each lane, and leaves those as ints. */
    void unpack(TypeKind cell) {
        pushSpecies(TypeKind.INT);
        code.swap();
        broadcast(TypeKind.INT);
        reinterpret(TypeKind.INT, cell);
        convert(cell, TypeKind.INT);
    }

    /** The reverse of {@link #unpack}. */
    void pack(TypeKind cell) {
        convert(TypeKind.INT, cell);
        reinterpret(cell, TypeKind.INT);
        code.iconst_0();
        call(TypeKind.INT, "lane", CD_int, CD_int);
    }

    /** Takes one mask for {@code not}, and two for {@code and} and {@code or}. */
    void combineMasks(TypeKind kind, String method, int operands) {
        code.invokevirtual(MASK, method, MethodTypeDesc.of(MASK, Collections.nCopies(operands - 1, MASK)));
        pinMask(kind);
    }

    /** Takes a mask, and leaves whether it holds in any lane. */
    void anyTrue() {
        code.invokevirtual(MASK, "anyTrue", MethodTypeDesc.of(CD_boolean));
    }

    /** Takes a mask. */
    void castMask(TypeKind from, TypeKind to) {
        if (from != to) {
            pushSpecies(to);
            code.invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
            pinMask(to);
        }
    }

    private void pushSpecies(TypeKind kind, int count) {
        code.getstatic(vector(kind), "SPECIES_" + bits(kind, count), SPECIES);
    }

    private static int bits(TypeKind kind, int count) {
        return Math.max(MIN_BYTES, count * Column.widthOf(kind)) * Byte.SIZE;
    }

    private void pinVector(TypeKind kind) {
        pinVector(kind, bits(kind, lanesOf(kind)));
    }

    private void pinVector(TypeKind kind, int bits) {
        pin(classOf(kind, bits, "vectorType"));
    }

    private void pinMask(TypeKind kind) {
        pin(classOf(kind, bits(kind, lanesOf(kind)), "maskType"));
    }

    /**
     * Tells the JIT the class of the object on the stack, by a test that never fails. A cast instruction cannot name the
     * class, which is not public, and so many calls of {@code Class.cast} would leave C1 without registers.
     */
    private void pin(Object type) {
        Label same = code.newLabel();
        code.dup().invokevirtual(CD_Object, "getClass", MethodTypeDesc.of(CD_Class));
        hidden.load(code, type, Class.class);
        code.if_acmpeq(same).aconst_null().athrow().labelBinding(same);
    }

    /** Returns what a method of a species gives. */
    private static Object classOf(TypeKind kind, int bits, String method) {
        return CLASSES.computeIfAbsent(List.of(kind, bits, method), _ -> {
            try {
                Class<?> vectors = Class.forName(MODULE + "." + vector(kind).displayName());
                Object species = vectors.getField("SPECIES_" + bits).get(null);
                return Class.forName(MODULE + ".VectorSpecies")
                        .getMethod(method)
                        .invoke(species);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private int lanesOf(TypeKind kind) {
        return Column.widthOf(kind) == Long.BYTES ? lanes : Math.max(lanes, FEWEST_NARROW_LANES);
    }

    private void resize(TypeKind kind, int from, int to) {
        if (from != to) {
            pushSpecies(kind, to);
            code.iconst_0();
            call(kind, "reinterpretShape", VECTOR, SPECIES, CD_int);
            code.checkcast(vector(kind));
            pinVector(kind, bits(kind, to));
        }
    }

    private void call(TypeKind kind, String method, ClassDesc result, ClassDesc... parameters) {
        code.invokevirtual(vector(kind), method, MethodTypeDesc.of(result, parameters));
    }

    private static ClassDesc vector(TypeKind kind) {
        return ClassDesc.of(MODULE, StageClass.capitalised(kind) + "Vector");
    }
}
