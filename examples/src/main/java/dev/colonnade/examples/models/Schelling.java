package dev.colonnade.examples.models;

import dev.colonnade.core.Component;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.Lattice;
import dev.colonnade.scheduler.Schedule;
import java.util.SplittableRandom;

/** Residents of two groups move to a random empty cell until enough of their neighbours are of their own. */
public record Schelling(int side, int residents, int radius, int needs) {
    enum Group {
        BLUE,
        ORANGE
    }

    record Resident(int x, int y, Group group) {}

    private static final Component<Resident> RESIDENT = Component.of(Resident.class);

    void install(Schedule schedule, SplittableRandom random) {
        Lattice town = Lattice.builder(schedule.world())
                .axis(side)
                .axis(side)
                .agents(RESIDENT.intField("x"), RESIDENT.intField("y"))
                .kinds(RESIDENT.enumField("group", Group.class))
                .onePerCell()
                .build();
        for (int i = 0; i < residents; i++) {
            Coordinates home = town.randomEmpty(random).orElseThrow();
            schedule.world().spawn(new Resident(home.x(), home.y(), i % 2 == 0 ? Group.BLUE : Group.ORANGE));
        }
        schedule.system("move").shuffled().forEach(Resident.class, (self, resident, frame) -> {
            if (alike(resident, town) < needs) {
                town.randomEmpty(frame.random())
                        .ifPresent(home -> frame.set(self, new Resident(home.x(), home.y(), resident.group())));
            }
        });
    }

    int alike(Resident resident, Lattice town) {
        return town.moore(resident.x(), resident.y(), radius)
                .only(resident.group())
                .count();
    }
}
