package dev.dryrack.cli;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.schema.FileRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Holds a job file's machines and files in memory, in front of the catalogue, as a server would in its database. */
final class LocalStore implements JobFile.Store, MachineLibrary, InputFiles {
    private final Catalogue catalogue;
    private final Map<String, Machine> machines = new HashMap<>();
    private final Map<String, byte[]> files = new HashMap<>();

    LocalStore(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    @Override
    public String saveMachine(JsonNode description) {
        Machine defined = catalogue.define(description, this);
        int version = Optional.ofNullable(machines.get(defined.name()))
                        .map(Machine::version)
                        .orElse(0)
                + 1;
        Machine machine = defined.named(defined.name(), version, defined.description());
        machines.put(machine.name(), machine);
        machines.put(machine.reference(), machine);
        return machine.reference();
    }

    @Override
    public String saveFile(String path, byte[] content) {
        files.put(path, content);
        return path;
    }

    @Override
    public Optional<Machine> find(String reference) {
        return Optional.ofNullable(machines.get(reference)).or(() -> catalogue.find(reference));
    }

    /** A machine's file keeps working when a later catalogue takes its name. */
    @Override
    public boolean letsUserHave(String name) {
        return catalogue.names().contains(name);
    }

    @Override
    public List<String> names() {
        return catalogue.names();
    }

    @Override
    public Optional<byte[]> read(FileRef file) {
        return Optional.ofNullable(files.get(file.id()));
    }
}
