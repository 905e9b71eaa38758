package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A mod, or a plugin that bundles the library, can be unloaded. */
class ClassLoadersTest {
    private static final String MOD = "dev.colonnade.states.Mod";

    record Tree(int height) {}

    @Test
    void closedWorldLetsGoOfAModsLoaderWhileAnotherWorldLives() throws Exception {
        try (var other = World.create()) {
            other.spawn(new Tree(1));
            assertUnloaded(use(MOD, Runnable::run));
        }
    }

    @Test
    void pluginThatBundlesTheLibraryIsUnloadedWithIt() throws Exception {
        var first = use("dev.colonnade.", Runnable::run);
        // The JDK softly holds the classes of the last record whose equals it linked, until another takes its place.
        use("dev.colonnade.", Runnable::run);
        assertUnloaded(first);
    }

    @Test
    @SuppressWarnings("unchecked") // Mod is one.
    void modIsReloadedIntoALiveWorldAndEachOldLoaderGoes() throws Exception {
        try (var world = World.create();
                var schedule = Schedule.builder(world).threads(2).build()) {
            var tree = world.spawn(new Tree(0));
            schedule.system("grow").update(Tree.class, (old, _) -> new Tree(old.height() + 1));
            schedule.system("look").where(Query.all().changed(Tree.class)).forEach((_, _) -> {});
            for (int round = 0; round < 2; round++) {
                var loader = use(MOD, mod -> ((Consumer<Schedule>) mod).accept(schedule));
                schedule.step(1);
                assertUnloaded(loader);
            }
            assertThat(world.get(tree, Tree.class)).isEqualTo(new Tree(8));
        }
    }

    @Test
    void clashOfNamesSaysThatItComesFromTwoLoaders() throws Exception {
        try (var world = World.create()) {
            world.define(Mod.Spot.class);
            Class<?> reloaded = new Reloader(MOD).loadClass(Mod.Spot.class.getName());
            assertThatThrownBy(() -> world.define(reloaded)).hasMessageContainingAll("two class loaders", "undefine");
        }
    }

    private static WeakReference<ClassLoader> use(String prefix, Consumer<Runnable> action) throws Exception {
        ClassLoader loader = new Reloader(prefix);
        action.accept((Runnable) loader.loadClass(MOD).getConstructor().newInstance());
        return new WeakReference<>(loader);
    }

    private static void assertUnloaded(WeakReference<ClassLoader> loader) {
        for (int round = 0; round < 50 && !loader.refersTo(null); round++) {
            System.gc();
            LockSupport.parkNanos(20_000_000);
        }
        assertThat(loader.get()).isNull();
    }

    /** Defines the classes whose names have a prefix anew, and leaves the others to its parent. */
    private static final class Reloader extends ClassLoader {
        private final String prefix;

        Reloader(String prefix) {
            super(ClassLoadersTest.class.getClassLoader());
            this.prefix = prefix;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(prefix)) {
                return super.loadClass(name, resolve);
            }
            Class<?> known = findLoadedClass(name);
            if (known != null) {
                return known;
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
