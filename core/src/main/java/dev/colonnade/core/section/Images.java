package dev.colonnade.core.section;

import dev.colonnade.core.spi.Image;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** An image of a collection whose members come and go, made of one image per member. Members are told by identity. */
public final class Images<M> implements Image {
    private final Supplier<? extends Collection<M>> members;
    private final Function<M, Image> factory;
    private final Consumer<M> reset;
    private final IdentityHashMap<M, Image> captured = new IdentityHashMap<>();

    /** The images of new members, which count only once the capture has happened. */
    private final IdentityHashMap<M, Image> fresh = new IdentityHashMap<>();

    /** On a rewind, {@code reset} gets the members that came after the capture. It must not throw. */
    public Images(Supplier<? extends Collection<M>> members, Function<M, Image> factory, Consumer<M> reset) {
        this.members = members;
        this.factory = factory;
        this.reset = reset;
    }

    public boolean covers(M member) {
        return captured.containsKey(member);
    }

    @Override
    public void prepareCapture() {
        for (M member : members.get()) {
            (covers(member) ? captured : fresh).computeIfAbsent(member, factory).prepareCapture();
        }
    }

    @Override
    public void capture() {
        // What is left among the fresh ones afterwards belongs to members that have gone.
        fresh.putAll(captured);
        captured.clear();
        for (M member : members.get()) {
            Image image = Objects.requireNonNull(fresh.remove(member));
            image.capture();
            captured.put(member, image);
        }
        release(fresh);
    }

    @Override
    public void prepareRewind() {
        for (M member : members.get()) {
            Image image = captured.get(member);
            if (image != null) {
                image.prepareRewind();
            }
        }
    }

    @Override
    public void rewind() {
        for (M member : members.get()) {
            Image image = captured.get(member);
            if (image != null) {
                image.rewind();
            } else {
                reset.accept(member);
            }
        }
    }

    @Override
    public void release() {
        release(captured);
        release(fresh);
    }

    private static void release(IdentityHashMap<?, Image> images) {
        images.values().forEach(Image::release);
        images.clear();
    }
}
