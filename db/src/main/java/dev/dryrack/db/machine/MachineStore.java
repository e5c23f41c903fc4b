package dev.dryrack.db.machine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.db.file.Keyed;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.machine.MachineName;
import dev.dryrack.registry.Kinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * All the machines that a service knows: the catalogue's, and those that users have saved. Where a later catalogue has
 * taken the name of a saved machine, the saved one keeps it, and the catalogue's is {@code catalogue:NAME}.
 */
@Component
public class MachineStore implements MachineLibrary {
    private static final int MAX_SUGGESTED = 100;

    private final Catalogue catalogue;
    private final MachineRepository saved;

    /** The catalogue's names that users had first. No more can be saved, so they are read once. */
    private final Set<String> taken;

    MachineStore(Kinds kinds, MachineRepository saved) {
        this.catalogue = kinds.catalogue();
        this.saved = saved;
        this.taken = saved.namesAmong(catalogue.names().stream()
                .flatMap(name -> Stream.of(name, Catalogue.PREFIX + name))
                .toList());
    }

    /** Stores the next version of a machine, which stays with the owner of its first. */
    @Transactional
    public Machine save(Machine machine, String owner) {
        saved.lockName(machine.name());
        Optional<StoredMachine> latest = saved.findFirstByNameOrderByVersionDesc(machine.name());
        int version = latest.map(stored -> stored.version).orElse(0) + 1;
        Machine next = machine.named(machine.name(), version, machine.description());
        saved.setRetired(machine.name(), false);
        saved.save(new StoredMachine(next, latest.map(stored -> stored.owner).orElse(owner)));
        return next;
    }

    /** Stores the machine only as this version, so that one editor cannot undo another unawares. */
    @Transactional
    public Optional<Machine> saveAs(int version, Machine machine, String owner) {
        saved.lockName(machine.name());
        int latest = saved.findFirstByNameOrderByVersionDesc(machine.name())
                .map(stored -> stored.version)
                .orElse(0);
        return version == latest + 1 ? Optional.of(save(machine, owner)) : Optional.empty();
    }

    /** Binds an {@code Idempotency-Key} to a version that the caller's transaction has saved. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void setIdempotency(Machine machine, String key, String digest) {
        StoredMachine stored = saved.findById(new StoredMachine.Key(machine.name(), machine.version()))
                .orElseThrow();
        stored.idempotencyKey = key;
        stored.requestDigest = digest;
    }

    /** The version of this name that the request with this key saved. */
    public Optional<Keyed<Machine>> madeWith(String name, String idempotencyKey) {
        return saved.findByNameAndIdempotencyKey(name, idempotencyKey)
                .map(stored -> new Keyed<>(stored.machine(), requireNonNull(stored.requestDigest)));
    }

    @Transactional
    public void setRetired(String name, boolean retired) {
        saved.lockName(name);
        saved.setRetired(name, retired);
    }

    @Override
    public Optional<Machine> find(String reference) {
        return taken.contains(MachineName.parse(reference).name())
                ? findSaved(reference)
                : catalogue.find(reference).or(() -> findSaved(reference));
    }

    @Override
    public boolean letsUserHave(String name) {
        return name.indexOf('\0') < 0 && ownerOf(name).isPresent();
    }

    /** Who owns a name, if a machine has been saved under it. */
    public Optional<String> ownerOf(String name) {
        return saved.findFirstByNameOrderByVersionDesc(name).map(stored -> stored.owner);
    }

    @Override
    public List<String> names() {
        Stream<String> own = saved.latest("", "", false, MAX_SUGGESTED).stream().map(MachineSummary::name);
        return Stream.concat(shippedNames().stream(), own).toList();
    }

    /** The catalogue in its own order and then saved machines by name, from the one that follows {@code after}. */
    public List<MachineSummary> list(@Nullable String after, @Nullable String owner, boolean retiredToo, int limit) {
        List<String> shipped = shippedNames();
        boolean inCatalogue = after == null || shipped.contains(after);
        List<MachineSummary> page = new ArrayList<>();
        if (inCatalogue && owner == null) {
            for (String name : shipped.subList(after == null ? 0 : shipped.indexOf(after) + 1, shipped.size())) {
                Machine machine = catalogue.require(name, "");
                page.add(new MachineSummary(
                        name, machine.version(), machine.type(), machine.description(), null, false));
            }
        }
        page.addAll(saved.latest(
                inCatalogue ? "" : requireNonNull(after), requireNonNullElse(owner, ""), retiredToo, limit));
        return page.subList(0, Math.min(limit, page.size()));
    }

    /** This library with names bound to the versions that a job was accepted with. */
    public MachineLibrary pinned(Map<String, String> versions) {
        return new MachineLibrary() {
            @Override
            public Optional<Machine> find(String reference) {
                return MachineStore.this.find(versions.getOrDefault(reference, reference));
            }

            @Override
            public List<String> names() {
                return MachineStore.this.names();
            }
        };
    }

    private List<String> shippedNames() {
        return catalogue.names().stream()
                .map(name -> taken.contains(name) ? Catalogue.PREFIX + name : name)
                .toList();
    }

    private Optional<Machine> findSaved(String reference) {
        MachineName wanted = MachineName.parse(reference);
        Integer version = wanted.version();
        Optional<StoredMachine> stored = version == null
                ? saved.findFirstByNameOrderByVersionDesc(wanted.name())
                : saved.findById(new StoredMachine.Key(wanted.name(), version));
        return stored.map(StoredMachine::machine);
    }
}
