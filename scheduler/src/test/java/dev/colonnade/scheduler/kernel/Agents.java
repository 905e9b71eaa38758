package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
import dev.colonnade.core.Component;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EntityField;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Link;
import dev.colonnade.core.LongField;
import dev.colonnade.core.ShortField;
import dev.colonnade.scheduler.kernel.Samples.Mode;

/** The components and fields of the tests of loops over neighbours and links. Generated code uses them. */
public final class Agents {
    /** A position in floats and in doubles, and how far the agent sees. */
    public record Place(float x, float y, float z, double u, double v, double w, float sight) {}

    public record Cargo(float f, double d, int i, long l, short s, byte b, char c, boolean z, Mode m, Entity e) {}

    /** What a loop leaves. */
    public record Tally(float f, double d, int i, long l, boolean z, Mode m, Entity e) {}

    public record Bond(float strength, long since, Mode mode, String name) {}

    public static final Link<Bond> BONDS = Link.of("bonds", Bond.class);
    public static final Link<Void> CONTACTS = Link.of("contacts").undirected();

    /** No world has any. */
    public static final Link<Bond> FEUDS = Link.of("feuds", Bond.class);

    private static final Component<Cargo> CARGO = Component.of(Cargo.class);

    public static final FloatField F = CARGO.floatField("f");
    public static final DoubleField D = CARGO.doubleField("d");
    public static final IntField I = CARGO.intField("i");
    public static final LongField L = CARGO.longField("l");
    public static final ShortField S = CARGO.shortField("s");
    public static final ByteField B = CARGO.byteField("b");
    public static final CharField C = CARGO.charField("c");
    public static final BooleanField Z = CARGO.booleanField("z");
    public static final EnumField<Mode> M = CARGO.enumField("m", Mode.class);
    public static final EntityField E = CARGO.entityField("e");

    private Agents() {}
}
