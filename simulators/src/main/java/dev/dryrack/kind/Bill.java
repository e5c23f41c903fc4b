package dev.dryrack.kind;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Doc;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

@Doc("What a point's nodes and their network are made of. A point on a machine with prices has it as details.bill.")
public record Bill(
        int nodes,
        @Doc("Network ports on the nodes.") long ports,
        long switchPorts,
        @Doc("Each joins two ports.") long cables,
        @Doc("Of all these, in the user's currency.") double price) {
    public static final Metric PRICE = new Metric(
            "price", "", Metric.Better.LOWER, "Of the nodes and the network that joins them, at the machine's prices.");

    /** Hardware that a user may put prices on. */
    public interface Priced {
        boolean hasPrices();

        Bill bill(int nodes);
    }

    /** How much of a rate one unit of the user's currency buys. */
    static Metric perPrice(Metric rate) {
        return new Metric(rate.name() + "PerPrice", rate.unit(), rate.better(), rate.name() + " over price.");
    }

    /** @param bought the rate to give for the money, if the kind has one */
    public Outcome addedTo(Outcome outcome, Optional<Metric> bought) {
        Map<Metric, Double> metrics = new LinkedHashMap<>(outcome.metrics());
        metrics.put(PRICE, price);
        bought.ifPresent(rate -> metrics.put(perPrice(rate), outcome.metric(rate.name()) / price));
        return new Outcome(
                metrics,
                outcome.bottleneck(),
                outcome.breakdown(),
                outcome.bound(),
                outcome.warnings(),
                outcome.details().deepCopy().set("bill", Binder.write(this)),
                outcome.outputs(),
                outcome.artifacts(),
                Stream.concat(outcome.decidedBy().stream(), Stream.of("/prices"))
                        .toList());
    }
}
