package dev.dryrack.job;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Doc("The question that a sweep is to answer: which point is best, of those that meet require.")
public record Goal(
        @Doc("A metric or a swept path to make small.") @Nullable
        String minimize,

        @Doc("A metric or a swept path to make large.") @Nullable
        String maximize,

        @Doc("Swept paths. Each combination of their values gets an answer of its own.") @Default("[]")
        List<String> per,

        @Doc("A second metric to weigh the first against. By default one that is required, the main one, or price.")
        @Nullable
        String against) {

    public Goal {
        if ((minimize == null) == (maximize == null)) {
            throw new InvalidInputException("", "expected either minimize or maximize");
        }
    }

    public String objective() {
        return minimize != null ? minimize : requireNonNull(maximize);
    }

    /** @throws InvalidInputException if it names what the job does not have */
    void validate(List<Metric> known, Sweep sweep) {
        List<String> metrics = known.stream().map(Metric::name).toList();
        String pointer = minimize != null ? "/goal/minimize" : "/goal/maximize";
        if (!metrics.contains(objective())) {
            requireAmong(
                    pointer,
                    "metric or swept path",
                    objective(),
                    Stream.concat(metrics.stream(), sweep.paths().stream()).toList());
            for (JsonNode value : sweep.valuesOf(objective())) {
                if (Params.amount(value).isEmpty()) {
                    throw new InvalidInputException(
                            pointer,
                            "expected a path whose values are numbers or quantities, and this has "
                                    + Names.quote(Json.plain(value)));
                }
            }
        }
        for (int i = 0; i < per.size(); i++) {
            requireAmong("/goal/per/" + i, "swept path", per.get(i), sweep.paths());
            if (per.get(i).equals(objective())) {
                throw new InvalidInputException(
                        "/goal/per/" + i, "the goal chooses this path, so it cannot also be held");
            }
        }
        if (against != null) {
            requireAmong(
                    "/goal/against",
                    "second metric",
                    against,
                    metrics.stream().filter(name -> !name.equals(objective())).toList());
        }
    }

    private static void requireAmong(String pointer, String what, String name, List<String> known) {
        if (!known.contains(name)) {
            throw new InvalidInputException(pointer, Names.unknown(what, name, known));
        }
    }
}
