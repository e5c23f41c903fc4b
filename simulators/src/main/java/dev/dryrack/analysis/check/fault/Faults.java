package dev.dryrack.analysis.check.fault;

import java.util.List;

/** The faults that a check tries. Of two that fit about as well, the earlier is named first. */
public final class Faults {
    public static final List<Fault> ALL = List.of(
            new TrafficOverTcp(),
            new NoGpuDirect(),
            new NoPeerAccess(),
            new AcsOn(),
            new MissingPorts(),
            new SlowNetworkLink(),
            new NvlsOff(),
            new DegradedPcie(),
            new MissingNvLinks(),
            new LowerClock(),
            new SlowMemory(),
            new FewerComputeUnits());

    private Faults() {}
}
