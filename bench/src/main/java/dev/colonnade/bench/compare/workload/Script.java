package dev.colonnade.bench.compare.workload;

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
            case GAME_1_THREAD -> new Frames(worlds.game(entities, 1), workload.framesPerRun());
            case GAME_2_THREADS -> new Frames(worlds.game(entities, 2), workload.framesPerRun());
            default -> new Script(workload, worlds.swarm(entities), entities);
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

    /** Several frames of a game as one run. */
    private record Frames(Trial game, int count) implements Trial {
        @Override
        public void warmUp() {
            game.warmUp();
        }

        @Override
        public void run() {
            for (int frame = 0; frame < count; frame++) {
                game.run();
            }
        }

        @Override
        public long checksum() {
            return game.checksum();
        }

        @Override
        public void close() {
            game.close();
        }
    }
}
