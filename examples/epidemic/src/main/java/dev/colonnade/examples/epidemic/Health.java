package dev.colonnade.examples.epidemic;

import dev.colonnade.core.Component;
import dev.colonnade.core.EnumField;
import dev.colonnade.states.StateComponent;
import dev.colonnade.states.Transition;

/** The stages of the disease, as a state component. */
enum Health {
    SUSCEPTIBLE,
    EXPOSED,
    INFECTIOUS,
    RECOVERED;

    static final EnumField<Health> FIELD = Component.of(Health.class).enumField("value", Health.class);
    static final StateComponent<Health> COURSE = StateComponent.of(Health.class)
            .allowing(SUSCEPTIBLE, EXPOSED)
            .allowing(EXPOSED, INFECTIOUS)
            .allowing(INFECTIOUS, RECOVERED);
    static final Transition<Health> INFECTION = COURSE.transition(SUSCEPTIBLE, EXPOSED);
    static final Transition<Health> ONSET = COURSE.transition(EXPOSED, INFECTIOUS);
    static final Transition<Health> RECOVERY = COURSE.transition(INFECTIOUS, RECOVERED);
}
