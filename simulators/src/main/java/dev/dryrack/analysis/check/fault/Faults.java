package dev.dryrack.analysis.check.fault;

import java.util.List;

/** The faults that a check tries. */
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
            new NoRackNvLink(),
            new BadAffinity(),
            new Congestion(),
            new SlowSoftware(),
            new BusyGpu(),
            new LowerClock(),
            new SlowMemory(),
            new FewerComputeUnits());

    private Faults() {}
}
