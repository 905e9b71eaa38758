package dev.colonnade.scheduler;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Resource;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Forty systems as a game, an epidemic and a market would have them. They measure how much everyday code the compiler
 * accepts, so none may be respelled to suit it.
 */
@SuppressWarnings("ArrayRecordComponent") // Resources that hold tables are never compared.
final class OrdinarySystems {
    static final int COUNT = 40;

    record Vec(float x, float y) {
        static final Vec ZERO = new Vec(0, 0);

        Vec plus(Vec other) {
            return new Vec(x + other.x, y + other.y);
        }

        Vec minus(Vec other) {
            return new Vec(x - other.x, y - other.y);
        }

        Vec times(float factor) {
            return new Vec(x * factor, y * factor);
        }

        float length() {
            return (float) Math.sqrt(x * x + y * y);
        }

        Vec limitedTo(float most) {
            float length = length();
            return length > most ? times(most / length) : this;
        }
    }

    record Position(Vec at) {}

    record Velocity(Vec by) {}

    record Heading(float radians) {}

    record Engine(float turnRate, float thrust, float topSpeed) {}

    record Homing(Entity target, float agility) {}

    record Aim(Entity target, float radians, boolean inRange) {}

    record Offset(Vec fromParent) {}

    record Cell(int column, int row) {}

    record Height(float metres, float climb) {}

    record Bob(double phase, double lift) {}

    record Patrol(int waypoint) {}

    record Health(int points, int most) {
        Health {
            if (points < 0 || points > most) throw new IllegalArgumentException(points + " of " + most + " points");
        }

        Health plus(int change) {
            return new Health(Math.clamp(points + change, 0, most), most);
        }
    }

    record Mana(float points) {}

    record Armour(int blocks) {}

    record Burning(int damage, float secondsLeft) {}

    record Exposure(Burning burning, Optional<Armour> armour) implements Bundle {}

    record Stunned(short frames) {}

    record Weapon(float cooldown, float reload, byte rounds) {}

    record Lifetime(float seconds) {}

    record Animation(int frame, int frames, float elapsed) {}

    record Tint(int argb) {}

    record Experience(long points, int level) {}

    record Status(int flags) {
        static final int WET = 1, HURT = 1 << 1, FAST = 1 << 2, HIDDEN = 1 << 3;

        boolean has(int flag) {
            return (flags & flag) != 0;
        }

        Status with(int flag, boolean on) {
            return new Status(on ? flags | flag : flags & ~flag);
        }
    }

    record Explored(long regions, int count) {}

    record Loot(long seed, int gold) {}

    record Enemy() {}

    enum Mood {
        IDLE,
        CHASING,
        FLEEING,
        RESTING
    }

    enum Terrain {
        ROAD(0.999f),
        GRASS(0.98f),
        SWAMP(0.9f);

        final float grip;

        Terrain(float grip) {
            this.grip = grip;
        }
    }

    enum Stage {
        SUSCEPTIBLE,
        EXPOSED,
        INFECTIOUS,
        RECOVERED
    }

    record Infection(Stage stage, int days) {}

    record Person(int age, Entity partner) {}

    record Opinion(double value) {}

    record Stock(double price, double volatility) {}

    record Option(double strike, double years, boolean call) {}

    record Quote(double value) {}

    record Account(long cents) {}

    record Arena(float width, float height, int cellSize) {}

    record Attractor(float x, float y, float mass) {}

    record Attractors(List<Attractor> all) {}

    record Route(Vec[] waypoints) {}

    record Ground(int columns, int rows, float[] heights) {
        float heightAt(int column, int row) {
            return heights[Math.floorMod(row, rows) * columns + Math.floorMod(column, columns)];
        }
    }

    sealed interface Weather {}

    record Calm() implements Weather {}

    record Wind(Vec force) implements Weather {}

    record Storm(float gusts) implements Weather {}

    record Sky(Weather weather) {}

    record Disease(float transmission, int incubationDays, int infectiousDays) {}

    record Market(double rate, int basisPoints) {}

    record Infected(long people) {}

    record Energy(double joules) {}

    record Died(Entity entity, Vec at) {}

    private static final int[] LEVEL_THRESHOLDS = {0, 100, 300, 700, 1500, 3100, 6300};

    private static final Reduction.OfLong<Infected> INFECTED = Reduction.OfLong.sum(Infected.class, Infected::new);
    private static final Reduction.OfDouble<Energy> ENERGY = Reduction.OfDouble.sum(Energy.class, Energy::new);

    private OrdinarySystems() {}

    /** Defines the types, sets the resources and spawns some thousands of entities, in a new world. */
    static void populate(World world) {
        var random = new Random(1);
        world.define(Component.of(Stunned.class).sparse());
        world.define(Component.of(Mana.class)
                .validatedBy(mana -> mana.points() < 0 ? List.of(new Issue("points", "is negative")) : List.of()));
        world.define(Resource.of(Attractors.class).notSaved());
        world.define(Resource.of(Route.class).notSaved());
        world.define(Resource.of(Ground.class).notSaved());
        world.define(Resource.of(Sky.class).notSaved());
        setResources(world, random);
        List<Entity> units = spawnUnits(world, random);
        spawnMissilesAndTurrets(world, random, units);
        spawnPeople(world, random);
        for (int i = 0; i < 600; i++) {
            world.spawn(
                    new Stock(random.nextDouble(50, 150), random.nextDouble(0.1, 0.5)),
                    new Option(random.nextInt(60, 140), random.nextDouble(0.1, 2), random.nextBoolean()),
                    new Quote(0),
                    new Account(random.nextLong(-1_000_000, 100_000_000)));
        }
    }

    private static void setResources(World world, Random random) {
        float[] heights = new float[16 * 12];
        for (int i = 0; i < heights.length; i++) heights[i] = random.nextFloat(5);
        world.resources().set(new Arena(400, 300, 25));
        world.resources().set(new Ground(16, 12, heights));
        world.resources()
                .set(new Attractors(List.of(
                        new Attractor(100, 100, 900), new Attractor(300, 80, 400), new Attractor(220, 250, 1500))));
        world.resources().set(new Route(new Vec[] {new Vec(50, 50), new Vec(350, 50), new Vec(200, 250)}));
        world.resources().set(new Sky(new Storm(30)));
        world.resources().set(new Disease(0.3f, 3, 7));
        world.resources().set(new Market(0.03, 12));
    }

    private static List<Entity> spawnUnits(World world, Random random) {
        var units = new ArrayList<Entity>();
        for (int i = 0; i < 5000; i++) {
            Entity unit = world.spawn(
                    new Position(place(random)),
                    new Velocity(new Vec(random.nextFloat(-60, 60), random.nextFloat(-60, 60))),
                    new Heading(random.nextFloat(-3, 3)),
                    new Engine(random.nextFloat(-4, 4), random.nextFloat(50), random.nextFloat(20, 80)),
                    new Cell(0, 0),
                    new Height(random.nextFloat(8), 0),
                    new Health(random.nextInt(1, 101), 100),
                    new Mana(random.nextFloat(50)),
                    new Weapon(random.nextFloat(0.3f), random.nextFloat(0.05f, 0.2f), (byte) random.nextInt(6)),
                    new Animation(0, random.nextInt(2, 12), random.nextFloat(0.1f)),
                    new Tint(random.nextInt()),
                    new Experience(random.nextInt(7000), 0),
                    new Status(random.nextInt(16)),
                    new Explored(0, 0),
                    new Loot(random.nextLong(), 0),
                    Mood.values()[random.nextInt(4)],
                    Terrain.values()[random.nextInt(3)]);
            if (i % 3 == 0) world.set(unit, new Enemy());
            if (i % 4 == 0) world.set(unit, new Armour(random.nextInt(1, 4)));
            if (i % 5 == 0) world.set(unit, new Burning(random.nextInt(1, 7), random.nextFloat(0.5f)));
            if (i % 7 == 0) world.set(unit, new Stunned((short) random.nextInt(1, 30)));
            if (i % 11 == 0) world.set(unit, new Patrol(random.nextInt(3)));
            units.add(unit);
        }
        return units;
    }

    private static void spawnMissilesAndTurrets(World world, Random random, List<Entity> units) {
        for (int i = 0; i < 500; i++) {
            world.spawn(
                    new Position(place(random)),
                    new Velocity(Vec.ZERO),
                    new Homing(units.get(random.nextInt(units.size())), random.nextFloat(50, 200)),
                    new Lifetime(random.nextFloat(1)));
            Entity turret = world.spawn(
                    new Offset(new Vec(random.nextFloat(2), random.nextFloat(2))),
                    new Position(Vec.ZERO),
                    new Heading(0),
                    new Aim(units.get(random.nextInt(units.size())), 0, false),
                    new Bob(random.nextDouble(6), 0));
            if (i % 10 != 0) world.hierarchy().attach(turret, units.get(random.nextInt(units.size())));
        }
    }

    private static void spawnPeople(World world, Random random) {
        var people = new ArrayList<Entity>();
        for (int i = 0; i < 1000; i++) {
            Stage stage = i % 20 == 0 ? Stage.INFECTIOUS : Stage.SUSCEPTIBLE;
            people.add(world.spawn(new Infection(stage, 0), new Opinion(random.nextDouble(-1, 1))));
        }
        for (Entity person : people) {
            Entity partner = random.nextInt(4) == 0 ? Entity.NONE : people.get(random.nextInt(people.size()));
            world.set(person, new Person(random.nextInt(90), partner));
        }
    }

    private static Vec place(Random random) {
        return new Vec(random.nextFloat(400), random.nextFloat(300));
    }

    /** Adds the forty systems to a schedule of a populated world. */
    static void register(Schedule schedule) {
        steering(schedule);
        movement(schedule);
        combat(schedule);
        presentation(schedule);
        epidemic(schedule);
        market(schedule);
    }

    private static void steering(Schedule schedule) {
        schedule.system("turn").update(Heading.class, Engine.class, (heading, engine, tick) -> {
            float radians = heading.radians() + engine.turnRate() * tick.dt();
            return new Heading((float) (radians % (2 * Math.PI)));
        });
        schedule.system("wander")
                .where(Query.all().is(Mood.IDLE))
                .update(Heading.class, (heading, tick) -> new Heading(heading.radians() + tick.randomFloat() - 0.5f));
        schedule.system("thrust")
                .where(Query.all().without(Stunned.class))
                .update(Velocity.class, Heading.class, Engine.class, (velocity, heading, engine, tick) -> {
                    var forward = new Vec((float) Math.cos(heading.radians()), (float) Math.sin(heading.radians()));
                    return new Velocity(velocity.by().plus(forward.times(engine.thrust() * tick.dt())));
                });
        schedule.system("home")
                .looksUp(Position.class)
                .update(Velocity.class, Position.class, Homing.class, (velocity, position, homing, tick) -> {
                    if (!tick.isAlive(homing.target())) return velocity;
                    Vec towards = tick.get(homing.target(), Position.class).at().minus(position.at());
                    return new Velocity(velocity.by().plus(towards.limitedTo(1).times(homing.agility() * tick.dt())));
                });
        schedule.system("attract")
                .readsResource(Attractors.class)
                .update(Velocity.class, Position.class, (velocity, position, tick) -> {
                    float ax = 0, ay = 0;
                    for (Attractor attractor : tick.resource(Attractors.class).all()) {
                        float dx = attractor.x() - position.at().x();
                        float dy = attractor.y() - position.at().y();
                        float squared = dx * dx + dy * dy + 1;
                        float pull = attractor.mass() / (squared * (float) Math.sqrt(squared));
                        ax += dx * pull;
                        ay += dy * pull;
                    }
                    return new Velocity(velocity.by().plus(new Vec(ax, ay).times(tick.dt())));
                });
        schedule.system("patrol")
                .readsResource(Route.class)
                .update(Patrol.class, Position.class, (patrol, position, tick) -> {
                    Vec[] waypoints = tick.resource(Route.class).waypoints();
                    Vec left = waypoints[patrol.waypoint()].minus(position.at());
                    boolean arrived = Math.hypot(left.x(), left.y()) < 40;
                    return arrived ? new Patrol((patrol.waypoint() + 1) % waypoints.length) : patrol;
                });
        schedule.system("aim")
                .looksUp(Position.class)
                .update(
                        Aim.class,
                        Position.class,
                        (aim, position, tick) -> tick.find(aim.target(), Position.class)
                                .map(target -> target.at().minus(position.at()))
                                .map(to -> new Aim(aim.target(), (float) Math.atan2(to.y(), to.x()), to.length() < 120))
                                .orElse(new Aim(Entity.NONE, aim.radians(), false)));
    }

    private static void movement(Schedule schedule) {
        schedule.system("friction")
                .update(
                        Velocity.class,
                        Terrain.class,
                        (velocity, terrain, tick) ->
                                new Velocity(velocity.by().times((float) Math.pow(terrain.grip, tick.dt() * 60))));
        schedule.system("blow").readsResource(Sky.class).update(Velocity.class, (velocity, tick) -> {
            Vec push = switch (tick.resource(Sky.class).weather()) {
                case Calm _ -> Vec.ZERO;
                case Wind(Vec force) -> force;
                case Storm storm -> new Vec(tick.randomFloat() - 0.5f, tick.randomFloat() - 0.5f).times(storm.gusts());
            };
            return new Velocity(velocity.by().plus(push.times(tick.dt())));
        });
        schedule.system("limit")
                .update(
                        Velocity.class,
                        Engine.class,
                        (velocity, engine, _) -> new Velocity(velocity.by().limitedTo(engine.topSpeed())));
        schedule.system("move")
                .update(
                        Position.class,
                        Velocity.class,
                        (position, velocity, tick) ->
                                new Position(position.at().plus(velocity.by().times(tick.dt()))));
        schedule.system("wrap").readsResource(Arena.class).update(Position.class, (position, tick) -> {
            Arena arena = tick.resource(Arena.class);
            Vec at = position.at();
            return new Position(
                    new Vec((at.x() + arena.width()) % arena.width(), (at.y() + arena.height()) % arena.height()));
        });
        schedule.system("locate").readsResource(Arena.class).update(Cell.class, Position.class, (_, position, tick) -> {
            int size = tick.resource(Arena.class).cellSize();
            return new Cell((int) Math.floor(position.at().x() / size), (int)
                    Math.floor(position.at().y() / size));
        });
        schedule.system("bounce").readsResource(Ground.class).update(Height.class, Cell.class, (height, cell, tick) -> {
            float floor = tick.resource(Ground.class).heightAt(cell.column(), cell.row());
            float climb = height.climb() - 9.81f * tick.dt();
            float metres = height.metres() + climb * tick.dt();
            return metres < floor ? new Height(floor, Math.abs(climb) * 0.6f) : new Height(metres, climb);
        });
        schedule.system("swivel")
                .where(Query.all().with(Offset.class))
                .update(Heading.class, Aim.class, (heading, aim, tick) -> {
                    float error = aim.radians() - heading.radians();
                    while (error > Math.PI) error -= (float) (2 * Math.PI);
                    while (error < -Math.PI) error += (float) (2 * Math.PI);
                    float turn = Math.signum(error) * Math.min(Math.abs(error), 3 * tick.dt());
                    return new Heading(heading.radians() + turn);
                });
        schedule.system("recoil").looksUp(Velocity.class).update(Offset.class, Entity.class, (offset, self, tick) -> {
            Optional<Entity> parent = tick.target(self, Relation.PARENT);
            if (parent.isEmpty()) return offset;
            Vec lag = tick.get(parent.get(), Velocity.class).by().times(-0.01f);
            return new Offset(offset.fromParent().plus(lag).limitedTo(2));
        });
    }

    private static void combat(Schedule schedule) {
        schedule.system("burn").update(Health.class, Exposure.class, (health, exposure, _) -> {
            int blocked = exposure.armour().map(Armour::blocks).orElse(0);
            return health.plus(-Math.max(0, exposure.burning().damage() - blocked));
        });
        schedule.system("extinguish").forEach(Burning.class, Status.class, (entity, burning, status, frame) -> {
            if (status.has(Status.WET) || burning.secondsLeft() < frame.step() * frame.dt()) {
                frame.commands().remove(entity, Burning.class);
            }
        });
        schedule.system("reap")
                .concurrent()
                .emits(Died.class)
                .forEach(Health.class, Position.class, (entity, health, position, frame) -> {
                    if (health.points() == 0) {
                        frame.emit(new Died(entity, position.at()));
                        frame.commands().despawn(entity);
                    }
                });
        int healEvery = Integer.getInteger("heal.every", 5);
        schedule.system("heal").update(Health.class, Mood.class, (health, mood, tick) -> {
            if (tick.step() % healEvery != 0 || health.points() == 0) return health;
            return health.plus(mood == Mood.RESTING ? Math.round(health.most() * 0.025f) : 1);
        });
        schedule.system("meditate")
                .update(Mana.class, (mana, tick) -> new Mana(Math.min(50, mana.points() + 4 * tick.dt())));
        schedule.system("recover")
                .update(Stunned.class, (stunned, _) -> new Stunned((short) Math.max(0, stunned.frames() - 1)));
        schedule.system("reload").update(Weapon.class, (weapon, tick) -> {
            float cooldown = weapon.cooldown() - tick.dt();
            if (cooldown > 0) return new Weapon(cooldown, weapon.reload(), weapon.rounds());
            byte rounds = weapon.rounds() == 0 ? 6 : (byte) (weapon.rounds() - 1);
            return new Weapon(weapon.reload(), weapon.reload(), rounds);
        });
        schedule.system("fire")
                .where(Query.all().with(Enemy.class).is(Mood.CHASING))
                .forEach(Weapon.class, Position.class, Velocity.class, (_, weapon, position, velocity, frame) -> {
                    if (weapon.cooldown() == weapon.reload() && frame.randomInt(4) == 0) {
                        frame.commands()
                                .spawn(position, new Velocity(velocity.by().times(3)), new Lifetime(0.1f));
                    }
                });
        schedule.system("expire").forEach(Lifetime.class, (entity, lifetime, frame) -> {
            float left = lifetime.seconds() - frame.dt();
            if (left <= 0) frame.commands().despawn(entity);
            else frame.set(entity, new Lifetime(left));
        });
        schedule.system("decide").update(Mood.class, Health.class, (mood, health, tick) -> switch (mood) {
            case IDLE -> tick.randomFloat() < 0.1f ? Mood.CHASING : mood;
            case CHASING -> health.points() < health.most() / 4 ? Mood.FLEEING : mood;
            case FLEEING -> tick.randomInt(10) == 0 ? Mood.RESTING : mood;
            case RESTING -> health.points() == health.most() ? Mood.IDLE : mood;
        });
        schedule.system("level").update(Experience.class, Mood.class, (experience, mood, _) -> {
            long points = experience.points() + (mood == Mood.CHASING ? 25 : 1);
            int level = experience.level();
            if (level + 1 < LEVEL_THRESHOLDS.length && points >= LEVEL_THRESHOLDS[level + 1]) level++;
            return new Experience(points, level);
        });
        schedule.system("plunder").update(Loot.class, Experience.class, (loot, experience, _) -> {
            long seed = loot.seed() * 6364136223846793005L + 1442695040888963407L;
            int found = (int) (seed >>> 33) % (10 + 5 * experience.level());
            return new Loot(seed, Math.addExact(loot.gold(), found));
        });
    }

    private static void presentation(Schedule schedule) {
        schedule.system("flag")
                .update(
                        Status.class,
                        Health.class,
                        Velocity.class,
                        (status, health, velocity, _) -> status.with(Status.HURT, health.points() * 2 < health.most())
                                .with(Status.FAST, velocity.by().length() > 40));
        schedule.system("explore").update(Explored.class, Cell.class, (explored, cell, _) -> {
            long regions = explored.regions() | 1L << (cell.row() / 2 * 8 + cell.column() / 2);
            return new Explored(regions, Long.bitCount(regions));
        });
        schedule.system("animate").update(Animation.class, (animation, tick) -> {
            float elapsed = animation.elapsed() + tick.dt();
            if (elapsed < 0.1f) return new Animation(animation.frame(), animation.frames(), elapsed);
            return new Animation((animation.frame() + 1) % animation.frames(), animation.frames(), elapsed - 0.1f);
        });
        schedule.system("fade").update(Tint.class, Status.class, (tint, status, _) -> {
            int alpha = Math.clamp((tint.argb() >>> 24) + (status.has(Status.HIDDEN) ? -16 : 16), 0, 255);
            return new Tint(alpha << 24 | (tint.argb() & 0xFFFFFF));
        });
        schedule.system("bob").update(Bob.class, (bob, tick) -> {
            double phase = bob.phase() + Math.toRadians(90) * tick.dtDouble();
            return new Bob(phase, 0.25 * Math.sin(phase));
        });
        schedule.system("energy")
                .concurrent()
                .reduces(ENERGY)
                .forEach(Velocity.class, Height.class, (_, velocity, height, frame) -> {
                    float speed = velocity.by().length();
                    frame.reduce(ENERGY, 0.5 * speed * speed + 9.81 * height.metres());
                });
    }

    private static void epidemic(Schedule schedule) {
        schedule.system("census").concurrent().reduces(INFECTED).forEach(Infection.class, (_, infection, frame) -> {
            if (infection.stage() == Stage.INFECTIOUS) frame.count(INFECTED);
        });
        schedule.system("infect")
                .readsResource(Disease.class, Infected.class)
                .update(Infection.class, Person.class, (infection, person, tick) -> {
                    Disease disease = tick.resource(Disease.class);
                    int days = infection.days() + 1;
                    return switch (infection.stage()) {
                        case SUSCEPTIBLE -> {
                            double force = disease.transmission()
                                    * tick.resource(Infected.class).people()
                                    / 1000.0;
                            double risk = 1 - Math.exp(-force * (person.age() >= 65 ? 2 : 1));
                            yield tick.randomFloat() < risk ? new Infection(Stage.EXPOSED, 0) : infection;
                        }
                        case EXPOSED ->
                            days < disease.incubationDays()
                                    ? new Infection(Stage.EXPOSED, days)
                                    : new Infection(Stage.INFECTIOUS, 0);
                        case INFECTIOUS ->
                            days < disease.infectiousDays()
                                    ? new Infection(Stage.INFECTIOUS, days)
                                    : new Infection(Stage.RECOVERED, 0);
                        case RECOVERED -> infection;
                    };
                });
        schedule.system("worry")
                .looksUp(Infection.class)
                .update(Opinion.class, Person.class, (opinion, person, tick) -> {
                    boolean partnerIsIll = tick.has(person.partner(), Infection.class)
                            && tick.get(person.partner(), Infection.class).stage() == Stage.INFECTIOUS;
                    return new Opinion(Math.tanh(opinion.value() + (partnerIsIll ? 0.5 : -0.01)));
                });
    }

    private static void market(Schedule schedule) {
        schedule.system("trade").readsResource(Market.class).update(Stock.class, (stock, tick) -> {
            double shock =
                    Math.sqrt(-2 * Math.log(1 - tick.randomFloat())) * Math.cos(2 * Math.PI * tick.randomFloat());
            double day = 1.0 / 252, sigma = stock.volatility();
            double drift = (tick.resource(Market.class).rate() - sigma * sigma / 2) * day;
            return new Stock(stock.price() * Math.exp(drift + sigma * Math.sqrt(day) * shock), sigma);
        });
        schedule.system("price")
                .readsResource(Market.class)
                .update(Quote.class, Stock.class, Option.class, (_, stock, option, tick) -> {
                    double rate = tick.resource(Market.class).rate();
                    double spread = stock.volatility() * Math.sqrt(option.years());
                    double d1 =
                            (Math.log(stock.price() / option.strike()) + rate * option.years()) / spread + spread / 2;
                    double discounted = option.strike() * Math.exp(-rate * option.years());
                    double call = stock.price() * normalCdf(d1) - discounted * normalCdf(d1 - spread);
                    return new Quote(option.call() ? call : call - stock.price() + discounted);
                });
        schedule.system("interest").readsResource(Market.class).update(Account.class, (account, tick) -> {
            int basisPoints = tick.resource(Market.class).basisPoints() * (account.cents() < 0 ? 4 : 1);
            return new Account(account.cents() + Math.floorDiv(account.cents() * basisPoints, 10_000));
        });
    }

    private static double normalCdf(double x) {
        double t = 1 / (1 + 0.33267 * Math.abs(x));
        double tail = Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI) * t * (0.4361836 + t * (-0.1201676 + t * 0.937298));
        return x < 0 ? tail : 1 - tail;
    }
}
