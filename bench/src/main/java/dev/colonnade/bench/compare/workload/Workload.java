package dev.colonnade.bench.compare.workload;

import dev.colonnade.examples.models.Experiment;
import dev.colonnade.examples.models.FlockingExperiment;
import dev.colonnade.examples.models.SchellingExperiment;
import dev.colonnade.examples.models.WolfSheepExperiment;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of the comparison. */
public enum Workload {
    ITERATE_16K("Iterate 16,000", 16_000, Kind.STEADY),
    ITERATE_1M("Iterate 1 million", 1_000_000, Kind.STEADY),
    ITERATE_10M("Iterate 10 million", 10_000_000, Kind.STEADY),
    ITERATE_CHURNED("Iterate 1 million after churn", 1_000_000, Kind.STEADY),
    ITERATE_ARCHETYPES("Iterate 100,000 in 256 archetypes", 100_000, Kind.STEADY),
    GAME_1_THREAD("Game frame, 1 million", 1_000_000, Kind.STEADY),
    GAME_2_THREADS("Game frame, two threads", 1_000_000, Kind.STEADY),
    TRIGONOMETRY("Turn and move 1 million", 1_000_000, Kind.STEADY),
    LOOKUP("Steer 1 million, each by a lookup", 1_000_000, Kind.STEADY),
    RESPAWN("Age 1 million, replace 0.1%", 1_000_000, Kind.STEADY),
    HIERARCHY("Hierarchy of 1 million", 1_000_000, Kind.STEADY),
    RARE_QUERY("Query 1,000 of 1 million", 1_000_000, Kind.STEADY),
    RARE_QUERY_SPARSE("Query 1,000 of 1 million, sparse", 1_000_000, Kind.STEADY),
    NEIGHBOURS("Neighbour sum, 1 million", 1_000_000, Kind.STEADY),
    SMALL_SYSTEMS("200 systems on 10 entities", 10, Kind.STEADY),
    FIRST_FRAME("Launch to first frame, 100,000", 100_000, Kind.LAUNCH),
    EARLY_FRAMES("Slowest of the first 100 frames", 100_000, Kind.LAUNCH),
    EARLY_FRAMES_WARMED("Slowest of the first 100, after warmUp()", 100_000, Kind.LAUNCH),
    SPAWN_SINGLY("Spawn 1 million singly", 1_000_000, Kind.FRESH),
    SPAWN_COMMANDS("Spawn 1 million through commands", 1_000_000, Kind.FRESH),
    SPAWN_FIVE("Spawn 1 million with five components", 1_000_000, Kind.FRESH),
    SPAWN_BULK("Spawn 1 million in bulk", 1_000_000, Kind.FRESH),
    DESPAWN_ORDERED("Despawn 1 million in creation order", 1_000_000, Kind.FRESH),
    DESPAWN_RANDOM("Despawn 1 million in random order", 1_000_000, Kind.FRESH),
    DESPAWN_COMMANDS("Despawn 1 million in random order through commands", 1_000_000, Kind.FRESH),
    DESPAWN_TAGGED("Despawn a tagged half of 1 million", 1_000_000, Kind.FRESH),
    ADD_REMOVE_COLUMNS("Add and remove on 100,000", 100_000, Kind.STEADY),
    ADD_REMOVE_COMMANDS("Add and remove on 100,000 through commands", 100_000, Kind.STEADY),
    ADD_REMOVE_SPARSE("Add and remove on 100,000, sparse", 100_000, Kind.STEADY),
    READ_FIELD("Random read of one field, 1 million", 1_000_000, Kind.STEADY),
    READ_RECORD("Random read of a record, 1 million", 1_000_000, Kind.STEADY),
    MEMORY("Memory, 1 million", 1_000_000, Kind.FOOTPRINT),
    FULL_GC("Full collection, 10 million alive", 10_000_000, Kind.PAUSE),
    FLOCKING_SMALL("Flocking, small", 200, FlockingExperiment.SMALL),
    FLOCKING_LARGE("Flocking, large", 400, FlockingExperiment.LARGE),
    FLOCKING_AT_ONCE("Flocking, 100,000 at once", 100_000, FlockingExperiment.AT_ONCE),
    FLOCKING_AT_ONCE_2_THREADS("Flocking, 100,000 at once, two threads", 100_000, FlockingExperiment.AT_ONCE),
    SCHELLING_SMALL("Schelling, small", 1000, SchellingExperiment.SMALL),
    SCHELLING_LARGE("Schelling, large", 8000, SchellingExperiment.LARGE),
    WOLFSHEEP_SMALL("Wolves and sheep, small", 100, WolfSheepExperiment.SMALL),
    WOLFSHEEP_LARGE("Wolves and sheep, large", 1500, WolfSheepExperiment.LARGE);

    /** The seed of the agent models. */
    public static final long MODEL_SEED = 1;

    /** The frames among which the slowest early one is sought. */
    public static final int EARLY_FRAME_COUNT = 100;

    static final int SMALL_SYSTEM_COUNT = 200;

    /** How a workload is measured. */
    public enum Kind {
        /** Timed again and again on one world. */
        STEADY("ns/entity"),
        /** Timed once on each of many new worlds. */
        FRESH("ns/entity"),
        /** Not timed: the growth of the memory in use. */
        FOOTPRINT("bytes/entity"),
        /** Timed as a whole, with no code of the library to warm up. */
        PAUSE("ms"),
        /** Timed once in each of several new processes, with no warm-up. */
        LAUNCH("ms");

        private final String unit;

        Kind(String unit) {
            this.unit = unit;
        }
    }

    private final String title;
    private final int entities;
    private final Kind kind;

    @SuppressWarnings("ImmutableEnumChecker") // Experiments are records of numbers.
    private final @Nullable Experiment experiment;

    Workload(String title, int entities, Kind kind) {
        this.title = title;
        this.entities = entities;
        this.kind = kind;
        this.experiment = null;
    }

    /** An agent model, with its number of agents at the start. */
    Workload(String title, int agents, Experiment experiment) {
        this.title = title;
        this.entities = agents;
        this.kind = Kind.FRESH;
        this.experiment = experiment;
    }

    /** Finds a workload by its {@link #id}. */
    public static Optional<Workload> named(String id) {
        return Stream.of(values())
                .filter(workload -> workload.id().equalsIgnoreCase(id))
                .findAny();
    }

    /** Returns the name on the command line. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String title() {
        return title;
    }

    public int entities() {
        return entities;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns what an agent model runs. */
    public Optional<Experiment> experiment() {
        return Optional.ofNullable(experiment);
    }

    /** Returns the workload that has the same effect without a special feature; for most, that is itself. */
    public Workload plainForm() {
        return switch (this) {
            case GAME_2_THREADS -> GAME_1_THREAD;
            case RARE_QUERY_SPARSE -> RARE_QUERY;
            case EARLY_FRAMES_WARMED -> EARLY_FRAMES;
            case SPAWN_COMMANDS, SPAWN_BULK -> SPAWN_SINGLY;
            case DESPAWN_COMMANDS -> DESPAWN_RANDOM;
            case FLOCKING_AT_ONCE_2_THREADS -> FLOCKING_AT_ONCE;
            case ADD_REMOVE_COMMANDS, ADD_REMOVE_SPARSE -> ADD_REMOVE_COLUMNS;
            default -> this;
        };
    }

    /** Returns the frames in one timed run: for the game a whole cycle, since one frame of it does more than the rest. */
    public int framesPerRun() {
        if (experiment != null) {
            return experiment.steps();
        }
        return plainForm() == GAME_1_THREAD ? Planning.PERIOD : 1;
    }

    /** Returns the unit of the table. */
    public String unit() {
        return switch (plainForm()) {
            case RARE_QUERY -> "ns/match";
            case SMALL_SYSTEMS -> "ns/system";
            default -> kind.unit;
        };
    }

    /** Converts the nanoseconds or bytes of one run to the unit of the table. */
    public double inUnit(double perRun) {
        if (kind == Kind.PAUSE || kind == Kind.LAUNCH) {
            return perRun / 1e6;
        }
        int count = switch (plainForm()) {
            case DESPAWN_TAGGED -> entities / 2;
            case RARE_QUERY -> entities / EverydayRules.RARITY;
            case SMALL_SYSTEMS -> SMALL_SYSTEM_COUNT;
            default -> entities;
        };
        return perRun / framesPerRun() / count;
    }
}
