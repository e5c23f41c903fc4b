package dev.dryrack.job;

import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A job that chooses what to simulate by itself. It runs whole, and only then is its number of points known. */
public final class InquiryPlan<S> extends JobPlan {
    private final Inquiry<S> inquiry;
    private final Catalogue catalogue;

    InquiryPlan(JobRequest request, Inquiry<S> inquiry, Sweep sweep, Catalogue catalogue) {
        super(request, inquiry, sweep);
        this.inquiry = inquiry;
        this.catalogue = catalogue;
        refuse("sweep", !sweep.paths().isEmpty());
        refuse("machine", request.machine() != null);
        refuse("overrides", !request.overrides().isEmpty());
    }

    private void refuse(String field, boolean given) {
        if (given) {
            throw new InvalidInputException(
                    "/" + field,
                    "a " + inquiry.name() + " job chooses what to simulate by itself, so it takes no " + field);
        }
    }

    @Override
    public SimulatedPlan simulated() {
        throw new InvalidInputException("/kind", "with no server, use the command `dryrack " + inquiry.name() + "`");
    }

    /** @throws InvalidInputException if the spec is wrong */
    public Optional<Inquiry.PointRef> subject() {
        return inquiry.subject(spec());
    }

    public Class<? extends Record> summaryType() {
        return inquiry.summaryType();
    }

    /** @param machines those of its subject's job */
    public Assessment assess(Map<String, String> machines) {
        return new Assessment(1, 0, List.of(), machines, Set.of(), Capability.SIMULATION);
    }

    public AnalysisPlan.Report run(Inquiry.@Nullable Subject subject, Context context) {
        return AnalysisPlan.Report.of(inquiry.inquire(spec(), subject, catalogue, context), this);
    }

    @Override
    public ObjectNode resolvedSpec(int index) {
        return Binder.write(inquiry.specType(), spec());
    }

    @Override
    public Optional<Machine> resolvedMachine(int index) {
        return Optional.empty();
    }

    private S spec() {
        return Binder.read(inquiry.specType(), request().spec(), "/spec");
    }
}
