package dev.dryrack.machine;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.Optional;

/** Somewhere to look machines up. */
public interface MachineLibrary {
    /** @param reference {@code NAME} or {@code NAME@VERSION} */
    Optional<Machine> find(String reference);

    /** The names to suggest for one that is not found. */
    List<String> names();

    /** Whether a user's machine may have this name whatever the rules for new names say, as when it was saved before them. */
    default boolean letsUserHave(String name) {
        return false;
    }

    /** @param pointer where the reference stands in the request */
    default Machine require(String reference, String pointer) {
        Names.requirePlainText(pointer, reference, 4096);
        return find(reference).orElseThrow(() -> new InvalidInputException(pointer, whyNotFound(reference)));
    }

    default String whyNotFound(String reference) {
        String name = MachineName.parse(reference).name();
        return find(name)
                .map(latest -> "there is no " + Names.quote(reference) + "; the latest version is " + latest.version())
                .orElseGet(() -> Names.unknown("machine", name, names()));
    }
}
