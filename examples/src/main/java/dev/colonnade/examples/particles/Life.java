package dev.colonnade.examples.particles;

/** How many seconds a particle has lived, and after how many it is replaced by a new one. */
record Life(float age, float span) {
    Life older(float dt) {
        return new Life(age + dt, span);
    }
}
