module example {
    requires dev.colonnade.states;

    opens example to
            dev.colonnade.core;
}
