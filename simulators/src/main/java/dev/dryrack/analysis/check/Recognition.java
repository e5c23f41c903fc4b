package dev.dryrack.analysis.check;

import static java.util.Comparator.comparing;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds the catalogue's machine for a log, by the names that machines list for their devices. Nothing near counts. */
final class Recognition {
    private static final List<String> NAMES = List.of("/server/gpu/names", "/names");

    private Recognition() {}

    /** Of several machines with one GPU, the log's network decides. */
    static Optional<Machine> of(Evidence evidence, MachineType<?> type, Catalogue catalogue) {
        return evidence.device()
                .flatMap(device -> type.catalogue().stream()
                        .map(name -> catalogue.require(name, ""))
                        .filter(machine -> has(machine, device))
                        .min(comparing(machine -> isOnEfa(machine) != evidence.shows(Sign.EFA))));
    }

    /** Whether it lists other devices than this. */
    static boolean lacks(Machine machine, String device) {
        return names(machine).findAny().isPresent() && !has(machine, device);
    }

    static boolean isOnEfa(Machine machine) {
        return machine.hardware().at("/server/transport").asString("").equals("efa");
    }

    private static boolean has(Machine machine, String device) {
        return names(machine).map(Recognition::plain).anyMatch(plain(device)::equals);
    }

    private static Stream<String> names(Machine machine) {
        return NAMES.stream()
                .flatMap(pointer -> machine.hardware().at(pointer).valueStream())
                .map(JsonNode::asString);
    }

    /** Old drivers leave out the maker, and a virtual function is the same GPU. */
    private static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replaceAll("^nvidia | vf$", "");
    }
}
