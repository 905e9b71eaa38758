package dev.colonnade.core.loop;

import static dev.colonnade.core.type.HiddenClass.describe;
import static dev.colonnade.core.type.HiddenClass.signature;

import dev.colonnade.core.Entity;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.HiddenClass;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Part;
import dev.colonnade.core.type.RecordCode;
import dev.colonnade.core.type.RowCodec;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Emits the body of a {@link RowLoop}. */
final class LoopGenerator {
    private static final ClassDesc CURSOR_TYPE = describe(Cursor.class);

    // The parameters of run, as locals.
    private static final int BODY = 1;
    private static final int CONTEXT = 2;
    private static final int CURSOR = 3;
    private static final int FROM = 4;
    private static final int TO = 5;

    private final HiddenClass hidden;
    private final CodeBuilder code;
    private final BitSet validated;

    /** The local that counts rows. As a {@code long} it lets the JIT lift the segment's bounds checks out of the loop. */
    private final int row;

    /** Per component, the code for its columns, or null if the cursor handles it. */
    private final List<@Nullable RecordCode> componentCode = new ArrayList<>();

    /** The local that holds the chunk's memory. */
    private int segment;

    /** Present if the function uses an entity, and the rows are consecutive. */
    private @Nullable EntityCode entities;

    private int nextComponent;

    private LoopGenerator(HiddenClass hidden, CodeBuilder code, BitSet validated) {
        this.hidden = hidden;
        this.code = code;
        this.validated = validated;
        this.row = RecordCode.widen(code, FROM);
    }

    static RowLoop generate(
            Object function, Callback callback, List<Class<?>> types, BitSet indirect, BitSet validated) {
        List<Shape> shapes = new ArrayList<>();
        List<Layout> layouts = new ArrayList<>();
        for (Class<?> type : types) {
            shapes.add(callback.style() == Callback.Style.VISIT_EVENT ? Shapes.event(type) : Shapes.of(type));
            layouts.addAll(shapes.getLast().layouts());
        }
        Class<?> body = function.getClass();
        // Casting the receiver to its own class lets the JIT bind the call without a profile.
        MethodHandle method = callback.method();
        MethodType declared = method.type();
        MethodHandle call = method.asType(declared.changeParameterType(0, body)).asType(declared.erase());
        List<Shape> parameters = new ArrayList<>(shapes);
        boolean ordered = callback.style() == Callback.Style.VISIT_IN_ORDER;
        boolean visitsEntity = ordered || callback.style() == Callback.Style.VISIT_ENTITY;
        if (visitsEntity) {
            parameters.addFirst(new Shape.Own());
        }
        List<Usage> usages =
                visitsEntity ? Usage.of(function, declared.parameterCount() - 1, parameters) : Usage.whole(parameters);
        HiddenClass hidden = new HiddenClass();
        MethodTypeDesc run = signature(void.class, Object.class, Object.class, Cursor.class, int.class, int.class);
        return hidden.instantiate(
                MethodHandles.lookup(),
                RowLoop.class,
                body.getSimpleName(),
                loop -> loop.withMethodBody("run", run, ClassFile.ACC_PUBLIC, code -> {
                    LoopGenerator generator = new LoopGenerator(hidden, code, validated);
                    if (ordered) {
                        Label done = code.newLabel();
                        Label top = generator.advance(done);
                        generator.bindColumns(layouts, indirect);
                        generator.call(call, callback.style(), parameters, usages);
                        code.goto_(top).labelBinding(done).return_();
                    } else {
                        generator.bindColumns(layouts, indirect);
                        generator.loop(call, callback.style(), parameters, usages);
                    }
                }));
    }

    private void bindColumns(List<Layout> layouts, BitSet indirect) {
        int cells = code.allocateLocal(TypeKind.REFERENCE);
        int first = code.allocateLocal(TypeKind.INT);
        code.aload(CURSOR).getfield(CURSOR_TYPE, "cells", describe(Cells.class)).astore(cells);
        segment = RecordCode.loadSegment(code, cells);
        for (Layout layout : layouts) {
            RecordCode columns = null;
            if (!indirect.get(componentCode.size())) {
                columns = codeFor(layout);
                code.aload(CURSOR).getfield(CURSOR_TYPE, "firstColumns", describe(int[].class));
                code.loadConstant(componentCode.size()).iaload().istore(first);
                columns.bind(cells, segment, first);
            }
            componentCode.add(columns);
        }
    }

    private void loop(MethodHandle call, Callback.Style style, List<Shape> shapes, List<Usage> usages) {
        if (style != Callback.Style.GENERATE && usesEntity(shapes, usages::get)) {
            entities = new EntityCode(code, CURSOR, segment, FROM);
        }
        int end = RecordCode.widen(code, TO);
        Label done = code.newLabel();
        Label top = code.newBoundLabel();
        code.lload(row).lload(end).lcmp().ifge(done);
        code.aload(CURSOR).lload(row).l2i().putfield(CURSOR_TYPE, "row", ConstantDescs.CD_int);
        call(call, style, shapes, usages);
        code.lload(row).lconst_1().ladd().lstore(row).goto_(top);
        code.labelBinding(done).return_();
    }

    /** Emits the head of an ordered loop, which takes its next row from the cursor, and returns its label. */
    private Label advance(Label done) {
        Label top = code.newBoundLabel();
        code.aload(CURSOR)
                .invokevirtual(CURSOR_TYPE, "advance", signature(boolean.class))
                .ifeq(done);
        code.aload(CURSOR)
                .getfield(CURSOR_TYPE, "row", ConstantDescs.CD_int)
                .i2l()
                .lstore(row);
        return top;
    }

    private void call(MethodHandle call, Callback.Style style, List<Shape> shapes, List<Usage> usages) {
        hidden.call(code, call, () -> pushArguments(call.type().parameterCount() - 1, style, shapes, usages));
        if (style == Callback.Style.UPDATE || style == Callback.Style.GENERATE) {
            nextComponent = 0;
            List<Runnable> stores = new ArrayList<>();
            unpack(shapes.getFirst(), style, stores);
            for (Runnable store : stores) {
                store.run();
            }
        }
    }

    private void pushArguments(int parameters, Callback.Style style, List<Shape> shapes, List<Usage> usages) {
        code.aload(BODY);
        if (style == Callback.Style.GENERATE) {
            code.aload(CURSOR)
                    .getfield(CURSOR_TYPE, "base", ConstantDescs.CD_int)
                    .lload(row)
                    .l2i()
                    .iadd();
            return;
        }
        int first = parameters < shapes.size() ? 1 : 0;
        nextComponent = first == 0 ? 0 : shapes.getFirst().components().size();
        read(shapes.subList(first, shapes.size()), i -> usages.get(first + i));
        if (shapes.size() < parameters) {
            code.aload(CONTEXT);
        }
    }

    private void read(List<Shape> shapes, IntFunction<Usage> usages) {
        for (int i = 0; i < shapes.size(); i++) {
            read(shapes.get(i), usages.apply(i));
        }
    }

    private void read(Shape shape, Usage usage) {
        if (!usage.isUsed()) {
            nextComponent += shape.components().size();
            code.aconst_null();
            return;
        }
        switch (shape) {
            case Shape.Own _ -> {
                if (entities != null) {
                    entities.read(row);
                } else {
                    code.aload(CURSOR).lload(row).l2i();
                    code.invokevirtual(CURSOR_TYPE, "entity", signature(Entity.class, int.class));
                }
            }
            case Shape.Group group ->
                hidden.call(code, group.handles().constructor(), () -> read(group.members(), usage::member));
            case Layout layout -> {
                int component = nextComponent++;
                RecordCode columns = componentCode.get(component);
                if (columns != null) {
                    read(columns, layout.root(), row, usage);
                } else {
                    RecordCode sparse = codeFor(layout);
                    bindSparse(sparse, "findSparse", component);
                    read(sparse, layout.root(), loadSparseRow(), usage);
                }
            }
            case Shape.Maybe _ -> {
                code.aload(CURSOR).loadConstant(nextComponent++).lload(row).l2i();
                code.invokevirtual(CURSOR_TYPE, "read", signature(Object.class, int.class, int.class));
            }
        }
    }

    private RecordCode codeFor(Layout layout) {
        return new RecordCode(hidden, code, layout.type(), layout.leaves(), layout.root());
    }

    /** Binds code to the cells that a method of the cursor finds, and returns the local that holds them. */
    private int bindSparse(RecordCode sparse, String finder, int component) {
        int cells = code.allocateLocal(TypeKind.REFERENCE);
        int first = code.allocateLocal(TypeKind.INT);
        code.aload(CURSOR).loadConstant(component).lload(row).l2i();
        code.invokevirtual(CURSOR_TYPE, finder, signature(Cells.class, int.class, int.class))
                .astore(cells);
        code.loadConstant(SparseTable.FIRST_COLUMN).istore(first);
        sparse.bind(cells, RecordCode.loadSegment(code, cells), first);
        return cells;
    }

    private int loadSparseRow() {
        int at = code.allocateLocal(TypeKind.LONG);
        code.aload(CURSOR)
                .getfield(CURSOR_TYPE, "sparseRow", ConstantDescs.CD_int)
                .i2l()
                .lstore(at);
        return at;
    }

    private void storeSparse(RecordCode sparse, int component) {
        int cells = bindSparse(sparse, "beginSparseWrite", component);
        sparse.store(loadSparseRow());
        code.aload(CURSOR).loadConstant(component).aload(cells);
        code.invokevirtual(CURSOR_TYPE, "endSparseWrite", signature(void.class, int.class, Cells.class));
    }

    private void read(RecordCode columns, Part part, int at, Usage usage) {
        if (!(part instanceof Part.Nested record)) {
            columns.read(part, at);
            return;
        }
        MethodHandle constructor = record.handles().constructor();
        hidden.call(code, constructor, () -> {
            for (int i = 0; i < record.fields().size(); i++) {
                if (usage.member(i).isUsed()) {
                    read(columns, record.fields().get(i), at, usage.member(i));
                } else {
                    pushZero(constructor.type().parameterType(i));
                }
            }
        });
    }

    private void pushZero(Class<?> type) {
        switch (TypeKind.from(type)) {
            case REFERENCE -> code.aconst_null();
            case LONG -> code.lconst_0();
            case FLOAT -> code.fconst_0();
            case DOUBLE -> code.dconst_0();
            default -> code.iconst_0();
        }
    }

    private static boolean usesEntity(List<Shape> shapes, IntFunction<Usage> usages) {
        for (int i = 0; i < shapes.size(); i++) {
            Usage usage = usages.apply(i);
            if (shapes.get(i) instanceof Shape.Group group
                    ? usesEntity(group.members(), usage::member)
                    : shapes.get(i) instanceof Shape.Own && usage.isUsed()) {
                return true;
            }
        }
        return false;
    }

    /** Pops a value. Its stores are collected to be made together, once none of the user's code can throw. */
    private void unpack(Shape shape, Callback.Style style, List<Runnable> stores) {
        if (shape instanceof Shape.Own) {
            code.pop();
            return;
        }
        int value = code.allocateLocal(TypeKind.REFERENCE);
        code.loadConstant("The function's result, or a member of it,");
        code.invokestatic(describe(RowCodec.class), "present", signature(Object.class, Object.class, String.class))
                .astore(value);
        if (shape instanceof Shape.Group group) {
            for (int member = 0; member < group.members().size(); member++) {
                hidden.call(code, group.handles().accessors().get(member), () -> code.aload(value));
                unpack(group.members().get(member), style, stores);
            }
            return;
        }
        int component = nextComponent++;
        RecordCode columns = componentCode.get(component);
        // A generated value's row does not exist yet.
        if (!(shape instanceof Layout layout) || (columns == null && style == Callback.Style.GENERATE)) {
            code.aload(CURSOR).loadConstant(component).lload(row).l2i().aload(value);
            code.invokevirtual(CURSOR_TYPE, "write", signature(void.class, int.class, int.class, Object.class));
            return;
        }
        if (validated.get(component)) {
            code.aload(CURSOR).loadConstant(component).aload(value);
            code.invokevirtual(CURSOR_TYPE, "validate", signature(void.class, int.class, Object.class));
        }
        code.aload(value);
        RecordCode leaves = columns != null ? columns : codeFor(layout);
        leaves.unpack();
        stores.add(columns != null ? () -> leaves.store(row) : () -> storeSparse(leaves, component));
    }
}
