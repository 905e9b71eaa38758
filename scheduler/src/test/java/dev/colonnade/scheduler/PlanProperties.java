package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Worker groups against a model that compares each system with every one before it in its group. */
class PlanProperties {
    record A(int value) {}

    record B(int value) {}

    record C(int value) {}

    /** What a declaration is about, and whether it makes its system wait for an earlier writer or reader of that. */
    private record Use(String subject, boolean writes, boolean waitsForWriter, boolean waitsForReader) {
        boolean waitsFor(Use earlier) {
            return subject.equals(earlier.subject) && (earlier.writes ? waitsForWriter : waitsForReader);
        }
    }

    private record Declaration(Use use, Consumer<SystemBuilder> setting) {}

    @Property(tries = 60, seed = "9")
    void groupEndsAtTheFirstConflictAndNamesItsEarliestCause(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Declaration> choices = declarations();
        List<Use> uses = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        try (World world = World.create();
                Schedule schedule = Schedule.builder(world).threads(1).build()) {
            for (int i = 0, groupStart = 0; i < 40; i++) {
                Declaration choice = choices.get(random.nextInt(choices.size()));
                choice.setting.accept(schedule.system("s" + i).concurrent().run(_ -> {}));
                Optional<Use> cause = uses.subList(groupStart, i).stream()
                        .filter(choice.use::waitsFor)
                        .findFirst();
                if (cause.isPresent()) {
                    int earlier = groupStart + uses.subList(groupStart, i).indexOf(cause.get());
                    reasons.add("'s" + i + "' conflicts with 's" + earlier + "' over " + choice.use.subject);
                    groupStart = i;
                }
                uses.add(choice.use);
            }
            assertThat(Pattern.compile("(?<=because ).*")
                            .matcher(schedule.explain())
                            .results()
                            .map(MatchResult::group))
                    .containsExactlyElementsOf(reasons);
        }
    }

    private static List<Declaration> declarations() {
        List<Declaration> all = new ArrayList<>();
        for (Class<?> type : List.of(A.class, B.class, C.class)) {
            String name = type.getSimpleName();
            String resource = "the resource " + name;
            String events = "the events " + name;
            all.add(new Declaration(new Use(name, false, true, false), system -> system.reads(type)));
            all.add(new Declaration(new Use(name, false, true, false), system -> system.looksUp(type)));
            all.add(new Declaration(new Use(name, true, true, true), system -> system.writes(type)));
            all.add(new Declaration(new Use(resource, false, true, false), system -> system.readsResource(type)));
            all.add(new Declaration(new Use(resource, true, true, true), system -> system.writesResource(type)));
            all.add(new Declaration(new Use(events, false, true, false), system -> system.readsEvents(type)));
            all.add(new Declaration(new Use(events, true, false, false), system -> system.emits(type)));
            all.add(new Declaration(new Use("the service " + name, true, true, true), system -> system.needs(type)));
        }
        return all;
    }
}
