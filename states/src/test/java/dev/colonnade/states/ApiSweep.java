package dev.colonnade.states;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.Event;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Link;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Resource;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Service;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.WorkerPool;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One object of each public type, and a way to call all of their methods, so that a rule cannot miss a new one. */
final class ApiSweep {
    /** It serves wherever a class or a value is needed: as a component, a resource, an event and a state. */
    enum Mode {
        ON,
        OFF
    }

    record Wide(float f, double d, int i, long l, short s, byte b, char c, boolean z, Entity e, Mode m, String r) {}

    record Brain() {}

    /** What a call returned or threw. */
    record Outcome(@Nullable Object result, @Nullable Throwable thrown) {
        boolean isRefused(ErrorCode code) {
            return thrown instanceof ColonnadeException refusal && refusal.code() == code;
        }
    }

    /** A method, and valid arguments for it. */
    record Call(Object receiver, Method method, List<@Nullable Object> arguments) {
        /** Returns a call for each argument of a wanted type, with that one replaced. */
        Stream<Call> replacing(Predicate<Class<?>> wanted, Function<Class<?>, @Nullable Object> replacement) {
            Class<?>[] types = method.getParameterTypes();
            return IntStream.range(0, types.length)
                    .filter(i -> wanted.test(types[i]))
                    .mapToObj(i -> {
                        List<@Nullable Object> changed = new ArrayList<>(arguments);
                        changed.set(i, replacement.apply(types[i]));
                        return new Call(receiver, method, changed);
                    });
        }

        boolean isNamed(String... names) {
            return List.of(names).contains(method.getName());
        }

        Outcome make() {
            try {
                return new Outcome(method.invoke(receiver, arguments.toArray()), null);
            } catch (InvocationTargetException e) {
                return new Outcome(null, e.getCause());
            } catch (IllegalAccessException e) {
                throw new LinkageError(toString(), e);
            }
        }

        @Override
        public String toString() {
            return method.getDeclaringClass().getSimpleName() + "." + method.getName()
                    + arguments.stream()
                            .map(each -> each == null ? null : each.getClass().getSimpleName())
                            .toList();
        }
    }

    private static final Component<Wide> WIDE = Component.of(Wide.class);
    private static final FloatField X = WIDE.floatField("f");
    private static final StateMachine<Mode> MACHINE = StateMachine.of(Mode.class);

    /** It has every component, and a parent. */
    final Entity entity;

    /** The objects that reach into the world. */
    final List<Object> ofWorld;

    /** All others: values, builders, and the parts of the schedule. */
    final List<Object> others;

    private final List<Object> samples;

    ApiSweep(Schedule schedule, Path file) {
        World world = schedule.world();
        Pushdown<Mode> stacks = Pushdown.builder(Brain.class, Mode.class).install(schedule);
        stacks.system().group("Mode");
        entity = world.spawn(
                Mode.OFF, new Brain(), new Wide(1, 2, 3, 4, (short) 5, (byte) 6, '7', true, Entity.NONE, Mode.ON, ""));
        world.hierarchy().attach(entity, world.spawn());
        world.resources().set(Mode.OFF);
        stacks.push(entity, Mode.OFF);
        Selection all = world.select(Query.all().write(Wide.class, Mode.class));
        Grid.Builder plane = Grid.builder(world).axis(X, 0, 2).axis(X, 0, 2).cellSize(1);
        Grid grid = plane.build();
        grid.rebuild(all);
        Neighbours near = grid.cursor().within(1, 1, 1);
        near.next();
        States states = States.install(schedule, MACHINE);
        Snapshot snapshot = Snapshot.of(world);
        ofWorld = List.of(
                world,
                all,
                world.hierarchy(),
                world.edges(Relation.of("likes")),
                world.resources(),
                world.hooks(),
                world.newCommandBuffer(),
                grid,
                states,
                stacks,
                Checkpoint.of(world));
        others = List.of(
                snapshot,
                near,
                plane,
                Query.all(),
                WIDE,
                Resource.of(Mode.class),
                Event.of(Mode.class),
                Service.of(Mode.class),
                Migrations.none(),
                Migrations.none().rules(),
                schedule,
                Schedule.builder(world),
                schedule.groups(),
                schedule.plugins(),
                schedule.services(),
                schedule.inbox(),
                schedule.inspector(),
                MACHINE,
                Pushdown.builder(Wide.class, Mode.class),
                StateComponent.of(Mode.class),
                StateComponent.of(Mode.class).transition(Mode.OFF, Mode.ON));
        List<Object> values = List.of(
                Mode.ON,
                Mode.class,
                "Mode",
                entity,
                List.of(entity),
                Relation.PARENT,
                Link.of("knows", Mode.class),
                Prefab.of(Mode.ON),
                Phase.UPDATE,
                Simd.OFF,
                file,
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                MemorySegment.ofArray(new long[8]),
                Reduction.OfLong.sum(Long.class, total -> total),
                Reduction.OfDouble.sum(Double.class, total -> total),
                Reduction.OfValue.of(Mode.class, Mode.ON, (a, _) -> a),
                WorkerPool.of(1),
                X,
                WIDE.doubleField("d"),
                WIDE.intField("i"),
                WIDE.longField("l"),
                WIDE.shortField("s"),
                WIDE.byteField("b"),
                WIDE.charField("c"),
                WIDE.booleanField("z"),
                WIDE.entityField("e"),
                WIDE.enumField("m", Mode.class),
                WIDE.referenceField("r", String.class));
        samples = Stream.of(values, ofWorld, others).flatMap(List::stream).toList();
    }

    /** Returns a call of each method that the public API declares for some objects, unless it needs a frame. */
    List<Call> callsOn(List<?> receivers) {
        return receivers.stream()
                .flatMap(receiver -> apiOf(receiver.getClass())
                        .distinct()
                        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                        .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
                        .sorted(Comparator.comparing(Method::toString))
                        .filter(method -> !List.of(method.getParameterTypes()).contains(Frame.class))
                        .map(method -> new Call(
                                receiver,
                                method,
                                Stream.of(method.getParameterTypes())
                                        .map(this::sample)
                                        .toList())))
                .toList();
    }

    static Object arrayOf(Class<?> arrayType, @Nullable Object element) {
        Object array = Array.newInstance(arrayType.getComponentType(), 1);
        Array.set(array, 0, element);
        return array;
    }

    private static Stream<Class<?>> apiOf(Class<?> type) {
        Stream<Class<?>> inherited = Stream.concat(
                        Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                .flatMap(ApiSweep::apiOf);
        return type.getPackageName().matches("dev\\.colonnade\\.\\w+")
                ? Stream.concat(Stream.of(type), inherited)
                : inherited;
    }

    private @Nullable Object sample(Class<?> type) {
        if (type.isPrimitive()) {
            return type == boolean.class ? (Object) true : type == char.class ? (Object) 'c' : (Object) (byte) 1;
        }
        if (type.isArray()) {
            return arrayOf(type, sample(type.getComponentType()));
        }
        return samples.stream().filter(type::isInstance).findFirst().orElseGet(() -> callback(type));
    }

    private static Object callback(Class<?> type) {
        return Proxy.newProxyInstance(
                ApiSweep.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "hashCode" -> System.identityHashCode(proxy);
                    case "equals" -> proxy == arguments[0];
                    default -> Mode.ON;
                });
    }
}
