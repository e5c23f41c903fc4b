package dev.dryrack.analysis.calibration;

import dev.dryrack.machine.Calibrated;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * The values that a fit hardly felt, and how far each could be from where it was left. Values that were felt but trade
 * off against each other, as the sender's and the receiver's overhead do, are not among them: their sum is known.
 */
final class Doubts {
    /** A position that is known within this, with the others held, was felt. */
    private static final double FELT = 0.3;

    /** In standard deviations. All doubts are moved at once, which is rarer than any one of them being this far out. */
    private static final double REACH = 1;

    private static final String NOISE = "/noise";

    private Doubts() {}

    /** @param all the knobs of the fitted machine, each starting from its fitted value */
    static List<Calibrated.Doubt> of(Fit fit, List<Knob> all) {
        List<String> fitted = fit.knobs().stream().map(Knob::pointer).toList();
        List<Calibrated.Doubt> doubts = new ArrayList<>();
        for (Knob knob : all) {
            int i = fitted.indexOf(knob.pointer());
            double deviation = i < 0 ? knob.doubt() : fit.uncertainty().alone()[i];
            double slower = (knob.slowsWhenRaised() ? REACH : -REACH) * deviation;
            if (knob.pointer().equals(NOISE + "/interval")) {
                // Small runs cannot tell noise from other costs that grow, so there may be none, whatever the fit felt.
                doubts.add(new Calibrated.Doubt("noise", Json.object().putNull("noise"), knob.patchAt(slower)));
            } else if (deviation > FELT && !knob.pointer().startsWith(NOISE)) {
                doubts.add(new Calibrated.Doubt(knob.path(), knob.patchAt(-slower), knob.patchAt(slower)));
            }
        }
        return doubts;
    }
}
