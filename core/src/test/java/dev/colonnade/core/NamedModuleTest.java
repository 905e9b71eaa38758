package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamedModuleTest {
    @Test
    void moduleThatDoesNotOpenItsPackageIsToldTheLineToAdd(@TempDir Path folder) throws Exception {
        Path module = Files.writeString(folder.resolve("module-info.java"), "module game {}");
        Path source =
                Files.writeString(folder.resolve("Score.java"), "package game.parts; record Score(int points) {}");
        Path classes = folder.resolve("classes");
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-d", classes.toString(), module.toString(), source.toString());
        assertThat(status).isZero();
        ModuleLayer boot = ModuleLayer.boot();
        var graph = boot.configuration().resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("game"));
        var game = ModuleLayer.defineModulesWithOneLoader(
                graph, List.of(boot), getClass().getClassLoader());
        Class<?> score = game.layer().findLoader("game").loadClass("game.parts.Score");

        assertRefused(CoreError.NOT_OPEN, () -> Component.of(score), "opens game.parts to dev.colonnade.core;");
        game.addOpens(score.getModule(), "game.parts", World.class.getModule());
        assertThat(Component.of(score).intField("points").path()).isEqualTo("points");
    }
}
