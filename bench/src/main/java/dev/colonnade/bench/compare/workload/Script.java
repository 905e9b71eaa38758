package dev.colonnade.bench.compare.workload;

import java.util.function.Function;

/** The steps of each workload: what is set up beforehand, and what is timed. */
public final class Script implements Trial {
    private static final int CHURN_ROUNDS = 3;

    private final Swarm swarm;
    private final int entities;
    private final Runnable timed;
    private int dice = 1;
    private long observed;

    private Script(Workload workload, Swarm swarm, int entities) {
        this.swarm = swarm;
        this.entities = entities;
        setUp(workload);
        timed = timedStep(workload);
    }

    /** Sets a workload up in a new world. */
    public static Trial prepare(Workload workload, Worlds worlds, int entities) {
        return switch (workload) {
            case GAME_1_THREAD -> new Repeated(worlds.game(entities, 1), workload.framesPerRun());
            case GAME_2_THREADS -> new Repeated(worlds.game(entities, 2), workload.framesPerRun());
            case FIRST_FRAME, EARLY_FRAMES, EARLY_FRAMES_WARMED -> worlds.game(entities, 1);
            case SMALL_SYSTEMS -> worlds.repeatedGame(entities, Workload.SMALL_SYSTEM_COUNT / Rules.SYSTEMS);
            case TRIGONOMETRY -> everyday(worlds, world -> world.trigonometry(entities));
            case LOOKUP -> everyday(worlds, world -> world.lookup(entities));
            case RESPAWN -> everyday(worlds, world -> world.respawn(entities));
            case HIERARCHY -> everyday(worlds, world -> world.hierarchy(entities));
            case RARE_QUERY -> everyday(worlds, world -> world.rareQuery(entities));
            case RARE_QUERY_SPARSE -> everyday(worlds, world -> world.sparseQuery(entities));
            case NEIGHBOURS -> everyday(worlds, world -> world.neighbours(entities));
            default -> new Script(workload, worlds.swarm(entities), entities);
        };
    }

    private static Trial everyday(Worlds worlds, Function<Everyday, Everyday.Work> setUp) {
        var world = worlds.everyday();
        var work = setUp.apply(world);
        return new Trial() {
            @Override
            public void warmUp() {
                world.warmUp();
            }

            @Override
            public void run() {
                work.frame().run();
            }

            @Override
            public long checksum() {
                return work.checksum().getAsLong();
            }

            @Override
            public void close() {
                world.close();
            }
        };
    }

    private void setUp(Workload workload) {
        if (workload == Workload.ADD_REMOVE_SPARSE) {
            swarm.storeShieldsSparsely();
        }
        if (workload.plainForm() != Workload.SPAWN_SINGLY
                && workload != Workload.SPAWN_FIVE
                && workload != Workload.MEMORY) {
            swarm.spawn(entities);
        }
        switch (workload) {
            case ITERATE_CHURNED -> churn();
            case ITERATE_ARCHETYPES -> tagByIndex(Swarm.TAGS);
            case DESPAWN_TAGGED -> tagByIndex(1);
            case DESPAWN_RANDOM, DESPAWN_COMMANDS, READ_FIELD, READ_RECORD -> shuffle();
            default -> {}
        }
    }

    private Runnable timedStep(Workload workload) {
        return switch (workload) {
            case SPAWN_SINGLY, MEMORY -> () -> swarm.spawn(entities);
            case SPAWN_COMMANDS -> () -> swarm.spawnThroughCommands(entities);
            case SPAWN_FIVE -> () -> swarm.spawnWithFive(entities);
            case SPAWN_BULK -> () -> swarm.spawnInBulk(entities);
            case DESPAWN_ORDERED, DESPAWN_RANDOM -> () -> swarm.despawn(entities);
            case DESPAWN_COMMANDS -> () -> swarm.despawnThroughCommands(entities);
            case DESPAWN_TAGGED -> swarm::despawnTagged;
            case ADD_REMOVE_COLUMNS, ADD_REMOVE_SPARSE -> this::addAndRemove;
            case ADD_REMOVE_COMMANDS -> swarm::addAndRemoveThroughCommands;
            case READ_FIELD -> () -> observed += swarm.readField();
            case READ_RECORD -> () -> observed += swarm.readRecord();
            case FULL_GC -> System::gc;
            default -> swarm::move;
        };
    }

    private void addAndRemove() {
        swarm.addShields();
        swarm.removeShields();
    }

    private void churn() {
        for (int round = 0; round < CHURN_ROUNDS; round++) {
            shuffle();
            swarm.despawn(entities / 2);
            swarm.spawn(entities / 2);
        }
    }

    /** Gives each entity the tags that the low bits of its index name. */
    private void tagByIndex(int tags) {
        for (int handle = 0; handle < entities; handle++) {
            for (int tag = 0; tag < tags; tag++) {
                if (((handle >>> tag) & 1) != 0) {
                    swarm.tag(handle, tag);
                }
            }
        }
        swarm.settle();
    }

    private void shuffle() {
        for (int last = entities - 1; last > 0; last--) {
            dice = Rules.roll(dice);
            swarm.swap(last, Integer.remainderUnsigned(dice, last + 1));
        }
    }

    @Override
    public void run() {
        timed.run();
    }

    @Override
    public long checksum() {
        return observed + swarm.checksum();
    }

    @Override
    public void close() {
        swarm.close();
    }
}
