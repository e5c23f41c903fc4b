package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Pipeline;
import java.util.ArrayList;
import java.util.List;

/** Groups a wave's independent instructions into what issues in one turn: a dual-issue pair, or a VLIW bundle. */
final class Packing {
    private final Device device;

    /** Bank conflicts break up a set share of pairs. Carrying the remainder spreads them evenly. */
    private double pairsEarned;

    Packing(Device device) {
        this.device = device;
    }

    List<List<Instruction>> pack(List<Instruction> code) {
        List<Instruction> waiting = new ArrayList<>();
        List<List<Instruction>> bundles = new ArrayList<>();
        for (int taken = 0; taken < code.size() || !waiting.isEmpty(); ) {
            while (taken < code.size()
                    && waiting.size()
                            < device.compiler().lookahead() + device.issue().slots()) {
                waiting.add(code.get(taken++));
            }
            List<Instruction> bundle = new ArrayList<>(List.of(waiting.remove(opener(waiting))));
            int position = 0;
            while (position < Math.min(waiting.size(), device.compiler().lookahead())) {
                Instruction candidate = waiting.get(position);
                if (fits(bundle, candidate) && canGoFirst(waiting, position) && banksAllow()) {
                    bundle.add(waiting.remove(position));
                } else {
                    position++;
                }
            }
            bundles.add(bundle);
        }
        return bundles;
    }

    /** An instruction that fills a bundle alone goes first, which leaves more small ones ready to share the next. */
    private int opener(List<Instruction> waiting) {
        for (int position = 0;
                position < Math.min(waiting.size(), device.compiler().lookahead());
                position++) {
            if (waiting.get(position).pipeline.slots() >= device.issue().slots() && canGoFirst(waiting, position)) {
                return position;
            }
        }
        return 0;
    }

    private static boolean canGoFirst(List<Instruction> waiting, int position) {
        Instruction candidate = waiting.get(position);
        for (int earlier = position - 1; earlier >= 0; earlier--) {
            if (candidate.conflictsWith(waiting.get(earlier))) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(List<Instruction> bundle, Instruction candidate) {
        Pipeline pipeline = candidate.pipeline;
        int slots = pipeline.slots();
        int onSameUnit = 0;
        for (Instruction member : bundle) {
            slots += member.pipeline.slots();
            onSameUnit += member.pipeline.unit() == pipeline.unit() ? 1 : 0;
        }
        // A unit that is no wider than a turn takes one instruction in it, however many slots there are.
        double unitTakes = Math.max(1, Math.ceil(device.issue().cadence() / device.interval(pipeline)));
        return slots <= device.issue().slots()
                && onSameUnit < unitTakes
                && bundle.stream().noneMatch(candidate::conflictsWith);
    }

    private boolean banksAllow() {
        pairsEarned += 1 - device.issue().bankConflicts();
        if (pairsEarned < 1) {
            return false;
        }
        pairsEarned--;
        return true;
    }
}
