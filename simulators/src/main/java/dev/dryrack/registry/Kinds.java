package dev.dryrack.registry;

import dev.dryrack.analysis.calibration.Calibration;
import dev.dryrack.analysis.check.Check;
import dev.dryrack.analysis.sensitivity.Sensitivity;
import dev.dryrack.analysis.study.Study;
import dev.dryrack.cluster.application.Application;
import dev.dryrack.cluster.copy.GpuP2p;
import dev.dryrack.cluster.mpi.MpiCollective;
import dev.dryrack.cluster.program.ProgramKind;
import dev.dryrack.cluster.replay.Replay;
import dev.dryrack.cluster.training.Training;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.opencl.OpenCl;
import dev.dryrack.openvx.OpenVx;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The kinds of job that exist. */
public final class Kinds {
    /** Raised whenever the same input would give another result. */
    public static final String MODEL_VERSION = "2";

    private static final Kinds STANDARD = new Kinds(registered());

    private final Map<String, JobKind<?>> byName = new LinkedHashMap<>();
    private final Catalogue catalogue;

    public Kinds(List<JobKind<?>> kinds) {
        kinds.forEach(kind -> byName.put(kind.name(), kind));
        catalogue = Simulator.catalogueOf(kinds);
    }

    private static List<JobKind<?>> registered() {
        List<JobKind<?>> kinds = new ArrayList<>();
        kinds.add(new MpiCollective());
        kinds.add(new GpuP2p());
        kinds.add(new Application());
        kinds.add(new ProgramKind());
        kinds.add(new Replay());
        kinds.add(new Training());
        kinds.add(new OpenCl());
        kinds.add(new OpenVx());
        kinds.add(new Check(kinds));
        kinds.add(new Calibration(kinds));
        kinds.add(new Sensitivity());
        kinds.add(new Study());
        return kinds;
    }

    public static Kinds standard() {
        return STANDARD;
    }

    public List<JobKind<?>> all() {
        return List.copyOf(byName.values());
    }

    public JobKind<?> require(String name) {
        JobKind<?> kind = byName.get(name);
        if (kind == null) {
            throw new InvalidInputException("/kind", Names.unknown("kind", name, byName.keySet()));
        }
        return kind;
    }

    public Catalogue catalogue() {
        return catalogue;
    }
}
