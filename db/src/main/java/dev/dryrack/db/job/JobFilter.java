package dev.dryrack.db.job;

import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.machine.MachineName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a list of jobs is narrowed to. A null field does not narrow it.
 *
 * @param machine {@code NAME} for any version, or {@code NAME@VERSION}
 * @param labels each {@code KEY:VALUE}, all of which a job must have
 * @param text words to find in the id, name, description, kind, machines or labels, in any case and order
 */
public record JobFilter(
        @Nullable JobState state,
        @Nullable String kind,
        @Nullable Origin source,
        @Nullable String machine,
        @Nullable String owner,
        List<String> labels,
        @Nullable String text) {

    static String[] tagsOf(Map<String, String> labels, Collection<String> machines) {
        Set<String> tags = new TreeSet<>();
        labels.forEach((key, value) -> tags.add("label:" + key + ":" + value));
        for (String machine : machines) {
            tags.add("machine:" + machine);
            tags.add("machine:" + MachineName.parse(machine).name());
        }
        return tags.toArray(String[]::new);
    }

    static String searchTextOf(UUID id, String name, JobRequest request, Collection<String> machines) {
        List<String> parts = new ArrayList<>(List.of(name, request.kind(), id.toString()));
        parts.addAll(machines);
        request.labels().forEach((key, value) -> parts.add(key + ":" + value));
        Optional.ofNullable(request.description()).ifPresent(parts::add);
        return String.join("\n", parts).toLowerCase(Locale.ROOT);
    }

    /** SQL conditions, each with the value of its one parameter. */
    Map<String, Object> conditions() {
        Map<String, Object> conditions = new LinkedHashMap<>();
        if (state != null) {
            conditions.put("state = ?", state.name());
        }
        if (kind != null) {
            conditions.put("kind = ?", kind);
        }
        if (source != null) {
            conditions.put("source = ?", source.name());
        }
        if (owner != null) {
            conditions.put("owner = ?", owner);
        }
        String[] tags = Stream.concat(
                        labels.stream().map(label -> "label:" + label),
                        Stream.ofNullable(machine).map(name -> "machine:" + name))
                .toArray(String[]::new);
        if (tags.length > 0) {
            conditions.put("tags @> cast(? as text[])", tags);
        }
        if (text != null) {
            conditions.put(
                    "search like all (cast(? as text[]))",
                    Arrays.stream(text.toLowerCase(Locale.ROOT).split("(?U)\\s+"))
                            .distinct()
                            .map(word -> "%" + word.replaceAll("[%_\\\\]", "\\\\$0") + "%")
                            .toArray(String[]::new));
        }
        return conditions;
    }
}
