import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Point;
import dev.dryrack.job.Result;
import dev.dryrack.job.WorkLimits;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.Json;

/** The simulators as a plain library, with no server and no database. */
public class RingAllreduce {
    public static void main(String[] arguments) {
        JobPlan plan = JobPlan.of(Json.parse("""
                {"kind": "mpi-collective", "machine": "ideal-cluster",
                 "spec": {"operation": "allreduce", "algorithm": "ring", "bytes": 100000},
                 "sweep": {"spec.nodes": [2, 8]}}"""));
        plan.assess(WorkLimits.DEFAULT, InputFiles.NONE);
        for (Point point : Result.of(plan, Context.PLAIN).points()) {
            System.out.println(point.params() + ": " + Math.round(point.metrics().get("time")) + " us, " + point.bottleneck());
        }
    }
}
