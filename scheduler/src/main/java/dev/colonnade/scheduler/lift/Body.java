package dev.colonnade.scheduler.lift;

import dev.colonnade.core.type.UserCode;
import dev.colonnade.scheduler.graph.Initialisation;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Source;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that a user gave: a lambda, a method reference, or an instance of a class. */
public final class Body {
    private final Class<?> type;
    private final @Nullable SerializedLambda lambda;
    private final List<@Nullable Object> captured = new ArrayList<>();

    /**
     * Looks into a function.
     *
     * @throws Refusal if its module does not allow that
     */
    public Body(Object function) {
        this.type = function.getClass();
        try {
            this.lambda = type.isHidden() ? UserCode.describe(function) : null;
        } catch (ReflectiveOperationException e) {
            throw new Refusal("the lambda's code cannot be found: " + e.getMessage());
        }
        if (lambda == null) {
            captured.add(function);
        }
        for (int i = 0; lambda != null && i < lambda.getCapturedArgCount(); i++) {
            captured.add(lambda.getCapturedArg(i));
        }
    }

    /** Returns the function's class, which decides all that is lifted. */
    public Class<?> type() {
        return type;
    }

    /** Returns what this instance holds, for {@link Source.Captured}. */
    public List<@Nullable Object> captured() {
        return captured;
    }

    Site site() {
        return lambda == null
                ? new Site(type, "apply", 0)
                : new Site(resolve(lambda.getImplClass()), lambda.getImplMethodName(), 0);
    }

    /** Returns the function as an object to call. Its captured values are numbered from {@code first}. */
    Value asValue(Reading reading, int first) {
        if (lambda == null) {
            Initialisation.noteDone(type);
            return new Value.Reference(
                    reading.graph.node(Op.SOURCE, TypeKind.REFERENCE, new Source.Captured(first)), type, true);
        }
        // Its code has run, to make the lambda.
        Initialisation.noteDone(resolve(lambda.getCapturingClass()));
        Call target = new Call(
                Call.Kind.of(lambda.getImplMethodKind()),
                resolve(lambda.getImplClass()),
                lambda.getImplMethodName(),
                MethodTypeDesc.ofDescriptor(lambda.getImplMethodSignature()));
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < captured.size(); i++) {
            int parameter = target.hasReceiver() ? i - 1 : i;
            Class<?> declared = parameter < 0
                    ? target.owner()
                    : Members.resolve(target.type().parameterType(parameter), type);
            values.add(reading.heap.source(new Source.Captured(first + i), declared));
        }
        MethodTypeDesc signature = MethodTypeDesc.ofDescriptor(lambda.getInstantiatedMethodType());
        return new Value.Closure(lambda.getFunctionalInterfaceMethodName(), target, signature, values);
    }

    private Class<?> resolve(String internalName) {
        return Members.resolve(ClassDesc.ofInternalName(internalName), type);
    }
}
