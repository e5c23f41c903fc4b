package dev.dryrack.cluster.copy;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;

/**
 * A copy's time when it is alone, as a closed form, without the network's hops. The first chunk takes the legs in turn,
 * and each further one a period of the slowest leg, or of a link that several legs share.
 */
public final class CopyCost {
    private final Copy copy;
    private final double[] rates;
    private final double[] overheads;
    private final double startUp;
    private final double sharedTimePerByte;

    /** @param oneNode whether both ends are in one node, so that legs at the two ends may share links */
    CopyCost(Fabric fabric, Copy copy, boolean oneNode) {
        this.copy = copy;
        rates = copy.legs().stream().mapToDouble(leg -> leg.rate(fabric)).toArray();
        overheads = copy.legs().stream().mapToDouble(Copy.Leg::overhead).toArray();
        startUp = copy.legs().stream()
                .mapToDouble(leg -> leg.overhead() + leg.latency())
                .sum();
        Loads loads = new Loads(fabric);
        for (Copy.Leg leg : copy.legs()) {
            loads.add(leg.leaving(), 0, 1);
            loads.add(leg.entering(), oneNode || fabric.nodes() == 1 ? 0 : 1, 1);
        }
        sharedTimePerByte = loads.busyTime();
    }

    public Copy copy() {
        return copy;
    }

    /** The time of a copy that has no bytes. */
    public double startUp() {
        return startUp;
    }

    /** The rate of a long copy. */
    public double rate() {
        return rates.length == 1
                ? Math.min(rates[0], 1 / sharedTimePerByte)
                : copy.chunkBytes() / period(copy.chunkBytes());
    }

    public double time(double bytes) {
        if (rates.length == 1) {
            return startUp + bytes / rate();
        }
        double chunks = copy.chunks(bytes);
        double chunk = bytes / chunks;
        double first = startUp;
        for (double rate : rates) {
            first += chunk / rate;
        }
        return first + (chunks - 1) * period(chunk);
    }

    private double period(double chunk) {
        double period = chunk * sharedTimePerByte;
        for (int leg = 0; leg < rates.length; leg++) {
            period = Math.max(period, overheads[leg] + chunk / rates[leg]);
        }
        return period;
    }
}
