package dev.dryrack.cli.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.machine.Catalogue;
import dev.dryrack.registry.Kinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.springframework.util.DigestUtils;

/** A released version of a machine never changes. {@code released/machines.txt} has a checksum of each one's values. */
class ReleasedMachinesTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/machines.txt");

    @Test
    void eachHasTheValuesThatItWasReleasedWith() throws IOException {
        Catalogue catalogue = Kinds.standard().catalogue();
        SortedSet<String> current = new TreeSet<>();
        for (String name : catalogue.names()) {
            for (int version = catalogue.require(name, "").version(); version > 0; version--) {
                String values =
                        catalogue.require(name + "@" + version, "").hardware().toString();
                current.add(name + "@" + version + " " + DigestUtils.md5DigestAsHex(values.getBytes(UTF_8)));
            }
        }

        assertThat(Files.readAllLines(RELEASED)).isNotEmpty().isSubsetOf(current);
        if (Boolean.getBoolean("release")) {
            Files.write(RELEASED, current);
        }
    }
}
