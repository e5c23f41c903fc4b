package dev.dryrack.cluster.program;

import dev.dryrack.cluster.collective.Grid;
import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.cluster.mpi.BufferLocation;
import dev.dryrack.cluster.mpi.CollectiveCall;
import dev.dryrack.cluster.mpi.CollectivePlan;
import dev.dryrack.cluster.mpi.Library;
import dev.dryrack.cluster.mpi.Run;
import dev.dryrack.cluster.mpi.Transport;
import dev.dryrack.cluster.nccl.NcclCall;
import dev.dryrack.cluster.nccl.NcclCommunicator;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A halo or a collective that some groups of ranks all make, ready to go into a program at either fidelity. */
public sealed interface Communication {
    /**
     * All groups at once, with nothing else running.
     *
     * @param limit what holds it back, in words
     * @param pointer the machine's value behind that
     */
    record Folded(Flow flow, String limit, String pointer) {}

    /** @throws InvalidInputException with a pointer as for {@code mpi-collective}, if the machine cannot run it */
    static Communication collective(Fabric fabric, CollectiveCall call, List<Communicator> groups, int repetitions) {
        if (call.library() == Library.NCCL) {
            double work = NcclCommunicator.of(fabric, groups)
                    .work(call.operation(), call.algorithm(), call.protocol())
                    .units();
            return new ByNccl(fabric, call, groups, repetitions, work);
        }
        return new ByMpi(fabric, call, new CollectivePlan(fabric, call, groups, repetitions, false));
    }

    /** @param bytesByAxis what goes to each of the two neighbours */
    static Communication halo(
            Fabric fabric, Grid grid, Map<Integer, Double> bytesByAxis, BufferLocation memory, CopyPath path) {
        double workingSet = 4.0
                * fabric.ranksPerNode()
                * bytesByAxis.values().stream().mapToDouble(bytes -> bytes).sum();
        Transport transport = Transport.of(fabric, memory, path, workingSet, true);
        Schedule schedule = grid.halo(fabric.ranksPerNode(), bytesByAxis);
        return new HaloExchange(
                new Run(schedule, List.of(Communicator.world(fabric.ranks())), 1, transport),
                Collections.max(bytesByAxis.values()));
    }

    List<Communicator> groups();

    /** For one of the {@link #groups}, whose ranks each go at their own pace. */
    Exchange exchange(Communicator group, Runnable checkpoint);

    Folded folded(Runnable checkpoint);

    /** Of one call at flow fidelity, in the units of {@link Work}. */
    double flowWork();

    /** Of {@link #folded}. */
    double foldingWork();

    long messagesAtOnce();

    /** How many steps follow each other, at each of which an interruption can hold all up. */
    long steps();

    /** How its messages leave and reach GPU memory, if MPI moves them from there. */
    Optional<CopyPath> path();

    private static Folded fold(Timing timing) {
        Cause cause = timing.path().largest();
        return timing.loads()
                .busiest()
                .filter(load -> 2 * load.busyTime() > timing.time())
                .map(load -> new Folded(
                        timing.asFlow(),
                        "bandwidth: " + load.link(),
                        load.link().pointer()))
                .orElseGet(() -> new Folded(timing.asFlow(), cause.label(), cause.pointer()));
    }

    record HaloExchange(Run run, double largestBytes) implements Communication {
        @Override
        public List<Communicator> groups() {
            return run.groups();
        }

        @Override
        public Exchange exchange(Communicator group, Runnable checkpoint) {
            return new Exchange.Stepwise(run, group, 0);
        }

        @Override
        public Folded folded(Runnable checkpoint) {
            return fold(run.time(0, checkpoint, null));
        }

        @Override
        public double flowWork() {
            return run.flowWork();
        }

        @Override
        public double foldingWork() {
            return run.roundsWork();
        }

        @Override
        public long messagesAtOnce() {
            return run.schedule().messagesAtOnce();
        }

        @Override
        public long steps() {
            return 1;
        }

        @Override
        public Optional<CopyPath> path() {
            return run.transport().path(largestBytes);
        }
    }

    record ByMpi(Fabric fabric, CollectiveCall call, CollectivePlan plan) implements Communication {
        @Override
        public List<Communicator> groups() {
            return plan.run().groups();
        }

        @Override
        public Exchange exchange(Communicator group, Runnable checkpoint) {
            int repetitions = plan.run().repetitions();
            if (!plan.isOffloaded()) {
                return new Exchange.Stepwise(plan.run(), group, plan.callOverhead() * repetitions);
            }
            Timing timing =
                    new CollectivePlan(fabric, call, List.of(group), repetitions, false).time(0, checkpoint, null);
            return new Exchange.Whole(timing.asFlow(), group.size());
        }

        @Override
        public Folded folded(Runnable checkpoint) {
            return fold(plan.time(0, checkpoint, null));
        }

        @Override
        public double flowWork() {
            return plan.run().flowWork() + (plan.isOffloaded() ? plan.work(0) : 0);
        }

        @Override
        public double foldingWork() {
            return plan.work(0);
        }

        @Override
        public long messagesAtOnce() {
            return plan.run().schedule().messagesAtOnce() * groups().size();
        }

        @Override
        public long steps() {
            return plan.run().schedule().steps() * plan.run().repetitions();
        }

        @Override
        public Optional<CopyPath> path() {
            return plan.run().transport().path(call.bytes());
        }
    }

    record ByNccl(Fabric fabric, CollectiveCall call, List<Communicator> groups, int repetitions, double foldingWork)
            implements Communication {
        @Override
        public Exchange exchange(Communicator group, Runnable checkpoint) {
            checkpoint.run();
            return new Exchange.Whole(repeated(on(List.of(group))), group.size());
        }

        @Override
        public Folded folded(Runnable checkpoint) {
            NcclCall all = on(groups);
            NcclCall.Part largest = all.largestPart();
            return new Folded(repeated(all), largest.name() + ": " + largest.evidence(), largest.pointer());
        }

        private NcclCall on(List<Communicator> some) {
            return NcclCommunicator.of(fabric, some)
                    .call(call.operation(), call.totalBytes(some.get(0).size()), call.algorithm(), call.protocol());
        }

        private Flow repeated(NcclCall once) {
            Flow flow = once.asFlow();
            return flow.scaled(repetitions, repetitions * flow.delay(), repetitions * flow.moving());
        }

        @Override
        public double flowWork() {
            return foldingWork;
        }

        @Override
        public long messagesAtOnce() {
            return fabric.ranks();
        }

        @Override
        public long steps() {
            return (long) groups.get(0).size() * repetitions;
        }

        @Override
        public Optional<CopyPath> path() {
            return Optional.empty();
        }
    }
}
