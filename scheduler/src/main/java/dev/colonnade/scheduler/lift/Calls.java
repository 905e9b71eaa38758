package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces a call with its result: it finds the method that the JVM would run, and inlines it. */
final class Calls {
    private static final int MAX_RECURSION = 4;

    /** The constant whose ordinal was asked for last. */
    Value.@Nullable EnumValue lastOrdinal;

    final FrameMethods frame;

    private final Reading reading;
    private final Graph graph;
    private final JdkMethods jdk;

    private final IdentityHashMap<MethodModel, ControlFlow> flows = new IdentityHashMap<>();
    private final List<MethodModel> active = new ArrayList<>();

    Calls(Reading reading) {
        this.reading = reading;
        this.graph = reading.graph;
        this.jdk = new JdkMethods(reading);
        this.frame = new FrameMethods(reading);
    }

    /** Returns the result of a call. The receiver, if there is one, is the first argument. */
    Value invoke(Call call, List<Value> arguments) {
        if (call.kind() == Call.Kind.NEW) {
            List<Value> all = new ArrayList<>(arguments);
            all.addFirst(reading.heap.allocate(call.owner()));
            var _ = invoke(new Call(Call.Kind.DIRECT, call.owner(), call.name(), call.type()), all);
            return all.getFirst();
        }
        if (call.hasReceiver()) {
            Value receiver = arguments.getFirst();
            if (receiver == Value.Given.FRAME || receiver == Value.Given.COMMANDS) {
                return frame.call(call, arguments);
            }
            if (receiver instanceof Value.Closure closure && closure.name().equals(call.name())) {
                return apply(closure, call, arguments.subList(1, arguments.size()));
            }
            Value ofCursor = reading.cursors.call(call, arguments);
            if (ofCursor != null) {
                return ofCursor;
            }
            reading.heap.requireNonNull(receiver);
            if (LatticeMethods.readsCell(call)) {
                return LatticeMethods.readCell(reading, call, arguments);
            }
        }
        Value known = jdk.call(call, arguments);
        if (known != null) {
            return known;
        }
        if (call.kind() == Call.Kind.VIRTUAL) {
            return dispatch(call, arguments);
        }
        Members.Code code = Members.resolve(call).code(call);
        if (code.name().startsWith("$SWITCH_TABLE$") && code.model().flags().has(AccessFlag.SYNTHETIC)) {
            return Switches.ecjTable(code);
        }
        if (call.kind() == Call.Kind.STATIC) {
            reading.exits.initialise(code.owner());
        }
        return inline(code, arguments);
    }

    /** Returns the result of a pure static method that is called rather than inlined. */
    Node pure(Class<?> owner, String name, List<Node> arguments) {
        Method function = Members.function(owner, name, arguments);
        return reading.forCurrentRows(List.of(function, arguments), where -> graph.call(function, where, arguments));
    }

    private Value dispatch(Call call, List<Value> arguments) {
        Value receiver = arguments.getFirst();
        Members.Resolved named = Members.resolve(call);
        Class<?> exact = Value.exactClass(receiver);
        if (named.cannotBeOverridden()) {
            return inline(named.code(call), arguments);
        }
        if (exact != null) {
            return inline(Members.select(named, call.on(exact)).code(call), arguments);
        }
        return reading.each(alternatives(receiver, call), one -> {
            List<Value> narrowed = new ArrayList<>(arguments);
            narrowed.set(0, one);
            return invoke(call, narrowed);
        });
    }

    /** Returns an object of unknown class as a choice among objects of which more is known. */
    private Value alternatives(Value receiver, Call call) {
        if (receiver instanceof Value.Choice) {
            return receiver;
        }
        if (receiver instanceof Value.EnumValue constant) {
            return reading.heap.asObject(constant);
        }
        if (!(receiver instanceof Value.Reference reference)) {
            throw Value.unusable(receiver);
        }
        Class<?> type = reference.type().isAssignableFrom(call.owner()) ? call.owner() : reference.type();
        if (Members.isJdk(type)) {
            throw call.cannotFollow();
        }
        String overridable = "calls " + type.getSimpleName() + "." + call.name()
                + ", which a subclass may override; make the method final, or its interface sealed";
        Value any = null;
        if (!Modifier.isAbstract(type.getModifiers())) {
            any = new Value.Reference(reference.node(), type, true);
            Node actual = graph.node(Op.CLASS_OF, TypeKind.REFERENCE, Op.CLASS_OF, reference.node());
            reading.exits.leaveWhere(graph.not(graph.compare(Op.EQ, actual, graph.reference(type))), overridable);
        } else if (type.isSealed() && !type.isEnum()) {
            for (Class<?> permitted : type.getPermittedSubclasses()) {
                Value one = reading.heap.valueOf(reference.node(), permitted);
                any = any == null ? one : new Value.Choice(reading.heap.isInstance(receiver, permitted), one, any);
            }
        }
        if (any == null) {
            throw new Refusal(overridable);
        }
        return any;
    }

    private Value apply(Value.Closure closure, Call call, List<Value> arguments) {
        Call target = closure.target();
        List<ClassDesc> parameters = new ArrayList<>(target.type().parameterList());
        if (target.hasReceiver()) {
            parameters.addFirst(ClassDesc.ofDescriptor(target.owner().descriptorString()));
        }
        List<Value> all = new ArrayList<>(closure.captured());
        if (all.size() + arguments.size() != parameters.size()) {
            throw call.cannotFollow();
        }
        for (int i = 0; i < arguments.size(); i++) {
            ClassDesc given = closure.signature().parameterType(i);
            Value argument = arguments.get(i);
            if (!given.isPrimitive() && argument != Value.Given.FRAME) {
                argument = reading.heap.cast(argument, Members.resolve(given, target.owner()));
            }
            all.add(jdk.adapt(argument, given, parameters.get(all.size())));
        }
        Value result = invoke(target, all);
        return target.kind() == Call.Kind.NEW || call.type().returnType().equals(ConstantDescs.CD_void)
                ? result
                : jdk.adapt(result, target.type().returnType(), call.type().returnType());
    }

    Value inline(Members.Code code, List<Value> arguments) {
        if (Collections.frequency(active, code.model()) >= MAX_RECURSION) {
            throw new Refusal("is recursive; use a loop with a fixed count");
        }
        for (Value argument : arguments) {
            if (argument instanceof Value.ListCursor) {
                throw Value.unusable(argument);
            }
        }
        ControlFlow flow = flows.get(code.model());
        if (flow == null) {
            flow = new ControlFlow(code.model().code().orElseThrow());
            flows.put(code.model(), flow);
        }
        Site caller = reading.site;
        Reach rows = reading.reach;
        int handlers = reading.handlers;
        reading.handlers += flow.hasHandlers ? 1 : 0;
        active.add(code.model());
        try {
            Value result = new MethodReader(reading, code, flow).read(arguments);
            reading.site = caller;
            return result;
        } finally {
            active.removeLast();
            reading.handlers = handlers;
            reading.reach = rows;
        }
    }
}
