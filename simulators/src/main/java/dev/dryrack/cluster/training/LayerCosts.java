package dev.dryrack.cluster.training;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.training.PassCost.Traffic;
import dev.dryrack.cluster.training.TrainingSpec.Precision;
import dev.dryrack.cluster.training.TrainingSpec.Recompute;
import java.util.List;

/** The kernels and collectives of a layer, and of the model's two ends, after the design of Megatron-LM. */
final class LayerCosts {
    /** Of an activation, and of a weight as it is computed with. */
    static final int BYTES = 2;

    /** A product that adds a weight's gradient to a sum reads and writes that in FP32. */
    private static final int ACCUMULATION_BYTES = 8;

    /** Adam reads a gradient, a master weight and two moments, writes all back, and writes the weight in 16 bits. */
    private static final int UPDATE_BYTES = 34;

    /** The backward pass of fused attention has five products to the forward's two. */
    private static final double ATTENTION_BACKWARD = 2.5;

    /** An elementwise kernel's backward pass reads its input as well as a gradient. */
    private static final double ELEMENTWISE_BACKWARD = 1.5;

    /** How a linear layer is split among the GPUs of tensor parallelism. */
    private enum Split {
        COLUMNS,
        ROWS,
        NONE
    }

    /** The two passes of some part of the model. */
    private record Passes(PassCost forward, PassCost backward) {
        Passes() {
            this(new PassCost(), new PassCost());
        }

        double leastTime() {
            return forward.kernels() + forward.stalls + backward.kernels() + backward.stalls;
        }

        PassCost get(boolean ofBackward) {
            return ofBackward ? backward : forward;
        }
    }

    private final TrainingLayout layout;
    private final TrainingSpec spec;
    private final Transformer model;
    private final Degrees degrees;
    private final KernelModel gpu;
    private final Framework.Costs software;
    private final boolean fp8;

    private final Passes layer = new Passes();
    private final Passes embedding = new Passes();
    private final Passes output = new Passes();

    LayerCosts(TrainingLayout layout, KernelModel gpu, Framework.Costs software) {
        this.layout = layout;
        this.gpu = gpu;
        this.software = software;
        spec = layout.spec();
        model = spec.model();
        degrees = layout.degrees();
        fp8 = spec.precision() == Precision.FP8;
        addLayer();
        addEnds();
    }

    PassCost of(int chunk, boolean backward) {
        return new PassCost()
                .add(layer.get(backward), layout.layersOf(chunk))
                .add(embedding.get(backward), chunk == 0 ? 1 : 0)
                .add(output.get(backward), layout.isLast(chunk) ? 1 : 0);
    }

    /** Of a chunk's two passes, if all communication were free. */
    double leastTime(int chunk) {
        return layout.layersOf(chunk) * layer.leastTime()
                + (chunk == 0 ? embedding.leastTime() : 0)
                + (layout.isLast(chunk) ? output.leastTime() : 0);
    }

    /** The optimizer's step on a stage. With FP8 it also quantises each weight, and its transpose. */
    double update(int stage) {
        return gpu.stream(UPDATE_BYTES * software.traffic() * layout.updatedOn(stage))
                + (fp8 ? 2 * gpu.quantise(layout.weightsOn(stage).all()) : 0);
    }

    private void addLayer() {
        double queryWidth = (double) model.heads() / degrees.tensor() * model.headWidth();
        double keyWidth = (double) model.keyHeads(degrees.tensor()) * model.headWidth();
        Passes core = spec.flashAttention() ? fusedAttention() : unfusedAttention();
        passKeysRound(core, 2 * layout.tokens() * keyWidth * BYTES);

        normAndResidual();
        linear(layer, Split.COLUMNS, 1, layout.tokens(), model.hidden(), queryWidth + 2 * keyWidth, fp8);
        // Positions are rotated into queries and keys.
        elementwise(layer, 2 * layout.tokens() * (queryWidth + keyWidth));
        layer.forward.add(core.forward, 1);
        layer.backward.add(core.backward, 1);
        linear(layer, Split.ROWS, 1, layout.tokens(), queryWidth, model.hidden(), fp8);

        normAndResidual();
        if (model.hasExperts()) {
            route();
        }
        feedForward();

        if (layout.recompute() != Recompute.NONE) {
            layer.backward.add(layout.recompute() == Recompute.FULL ? layer.forward : core.forward, 1);
        }
    }

    private void normAndResidual() {
        double stream = layout.residualTokens() * model.hidden();
        elementwise(layer, 2 * stream);
        elementwise(layer, 3 * stream);
    }

    private void feedForward() {
        int blocks = model.blocks() / degrees.expert();
        double rows = layout.blockRows() / blocks;
        double inner = (model.gated() ? 2 : 1) * layout.blockWidth();
        linear(layer, model.hasExperts() ? Split.NONE : Split.COLUMNS, blocks, rows, model.hidden(), inner, fp8);
        elementwise(layer, layout.blockRows() * (inner + layout.blockWidth()));
        linear(
                layer,
                model.hasExperts() ? Split.NONE : Split.ROWS,
                blocks,
                rows,
                layout.blockWidth(),
                model.hidden(),
                fp8);
    }

    /** Tokens are sorted by expert, sent to it, and brought back. Each pass does the same, and nothing hides it. */
    private void route() {
        double own = layout.tokens() / degrees.tensor();
        double routed = own * model.activeBlocks() * model.hidden();
        linear(layer, Split.NONE, 1, own, model.hidden(), model.blocks(), false);
        for (int way = 0; way < 2; way++) {
            elementwise(layer, own * model.hidden() + routed);
        }
        for (PassCost pass : List.of(layer.forward, layer.backward)) {
            pass.stalls += software.routing();
            call(pass, Parallelism.EXPERT, Operation.ALLTOALL, routed * BYTES, 0, 0);
            call(pass, Parallelism.EXPERT_TENSOR, Operation.ALLGATHER, routed * BYTES * degrees.expertTensor(), 0, 0);
            call(
                    pass,
                    Parallelism.EXPERT_TENSOR,
                    Operation.REDUCE_SCATTER,
                    routed * BYTES * degrees.expertTensor(),
                    0,
                    0);
            call(pass, Parallelism.EXPERT, Operation.ALLTOALL, routed * BYTES, 0, 0);
        }
    }

    private Passes fusedAttention() {
        double heads = (double) layout.microBatch() * model.heads() / degrees.tensor();
        int steps = degrees.context();
        double queries = (double) spec.sequence() / steps;
        double flops = 2 * heads * queries * spec.sequence() * model.headWidth();
        // With context parallelism, a kernel for each GPU's keys. Each has half a square of work, as the ranks take
        // their queries from both ends of a sequence.
        double time = Math.max(
                steps * gpu.attention(heads, queries, queries, model.headWidth()),
                gpu.stream(flops * software.attentionTraffic()));
        Passes core = new Passes();
        core.forward.attention = time;
        core.backward.attention = ATTENTION_BACKWARD * time;
        core.forward.operators = steps;
        core.backward.operators = steps;
        for (int step = 1; step < steps; step++) {
            // Merges a step's result into the sum so far.
            elementwise(core, 3 * heads * queries * model.headWidth());
        }
        return core;
    }

    /** Two batched products with the whole square of scores between them, which softmax and dropout each go over. */
    private Passes unfusedAttention() {
        double heads = (double) layout.microBatch() * model.heads() / degrees.tensor();
        double queries = (double) spec.sequence() / degrees.context();
        double scores = gpu.product(heads, queries, spec.sequence(), model.headWidth(), false, BYTES);
        double values = gpu.product(heads, queries, model.headWidth(), spec.sequence(), false, BYTES);
        double square = heads * queries * spec.sequence() * BYTES;
        Passes core = new Passes();
        core.forward.attention = scores + values + 2 * gpu.stream(2 * square);
        core.backward.attention = scores + 3 * values + 2 * gpu.stream(2 * ELEMENTWISE_BACKWARD * square);
        core.forward.operators = 4;
        core.backward.operators = 6;
        return core;
    }

    /** Ring attention: keys and values move on while the last ones are used, and going back their gradients do too. */
    private void passKeysRound(Passes core, double bytes) {
        int steps = degrees.context();
        double hideable = spec.overlap() ? 1 : 0;
        for (boolean backward : new boolean[] {false, true}) {
            PassCost pass = core.get(backward);
            if (steps > 1) {
                pass.traffic.add(new Traffic(
                        Parallelism.CONTEXT,
                        Operation.SENDRECV,
                        (backward ? 2 : 1) * bytes,
                        steps - 1,
                        pass.attention / steps,
                        hideable));
                pass.operators += steps - 1;
            }
        }
    }

    private void addEnds() {
        double stream = layout.tokens() * model.hidden();
        elementwise(embedding, 2 * stream);
        call(
                embedding.forward,
                Parallelism.TENSOR,
                spec.sequenceParallel() ? Operation.REDUCE_SCATTER : Operation.ALLREDUCE,
                stream * BYTES,
                0,
                0);
        if (spec.sequenceParallel()) {
            call(embedding.backward, Parallelism.TENSOR, Operation.ALLGATHER, stream * BYTES, 0, 0);
        }

        double vocabulary = (double) model.vocabulary() / degrees.tensor();
        elementwise(output, 2 * layout.residualTokens() * model.hidden());
        linear(output, Split.COLUMNS, 1, layout.tokens(), model.hidden(), vocabulary, false);
        for (PassCost pass : List.of(output.forward, output.backward)) {
            pass.elementwise += gpu.stream(layout.tokens() * vocabulary * software.loss() / 2);
            pass.operators++;
        }
    }

    /** One product forward. Backward, one for the input's gradient and one for the weight's. */
    private void linear(Passes part, Split split, int count, double rows, double in, double out, boolean inFp8) {
        double forward = software.products() * gpu.product(count, rows, out, in, inFp8, BYTES);
        double ofInput = software.products() * gpu.product(count, rows, in, out, inFp8, BYTES);
        boolean fused = spec.framework().fusesGradientAccumulation();
        double ofWeight =
                software.products() * gpu.product(count, in, out, rows, inFp8, fused ? ACCUMULATION_BYTES : BYTES);
        part.forward.products += forward;
        part.backward.products += ofInput + ofWeight;
        part.forward.operators += 1;
        part.backward.operators += 2;
        if (!fused) {
            // A kernel of its own reads the gradient and the sum, and writes the sum.
            part.backward.elementwise += gpu.stream(3 * BYTES * count * in * out);
            part.backward.operators++;
        }
        if (inFp8) {
            // What is gathered is quantised first, by the GPU that has it.
            double gathered = spec.sequenceParallel() ? degrees.tensor() : 1;
            part.forward.elementwise += gpu.quantise(count * rows * in / (split == Split.COLUMNS ? gathered : 1));
            part.backward.elementwise += gpu.quantise(count * rows * out / (split == Split.ROWS ? gathered : 1));
            part.forward.operators += 1;
            part.backward.operators += 1;
        }
        if (split != Split.NONE) {
            joinSplit(part, split, forward, ofInput, ofWeight, inFp8);
        }
    }

    /** The collectives around a split product, each with the product that can run beside it. */
    private void joinSplit(Passes part, Split split, double forward, double ofInput, double ofWeight, boolean inFp8) {
        double reduced = layout.tokens() * model.hidden() * BYTES;
        double gathered = inFp8 ? reduced / 2 : reduced;
        double pipelined =
                spec.overlap() && spec.framework().pipelinesTensorCollectives() ? 1 - 1.0 / degrees.tensor() : 0;
        double independent = spec.overlap() && spec.framework().overlapsInputGradients() ? 1 : 0;
        Parallelism among = Parallelism.TENSOR;
        if (!spec.sequenceParallel() && split == Split.COLUMNS) {
            call(part.backward, among, Operation.ALLREDUCE, reduced, ofWeight, independent);
        } else if (!spec.sequenceParallel()) {
            call(part.forward, among, Operation.ALLREDUCE, reduced, 0, 0);
        } else if (split == Split.COLUMNS) {
            call(part.forward, among, Operation.ALLGATHER, gathered, forward, pipelined);
            // Only a GPU's own part of the input was kept.
            call(part.backward, among, Operation.ALLGATHER, gathered, ofInput, independent);
            call(part.backward, among, Operation.REDUCE_SCATTER, reduced, ofWeight, independent);
        } else {
            call(part.forward, among, Operation.REDUCE_SCATTER, reduced, forward, pipelined);
            call(part.backward, among, Operation.ALLGATHER, gathered, ofInput, pipelined);
        }
    }

    /** @param elements that it reads and writes going forward */
    private void elementwise(Passes part, double elements) {
        double bytes = elements * BYTES * software.traffic();
        part.forward.elementwise += gpu.stream(bytes);
        part.backward.elementwise += gpu.stream(ELEMENTWISE_BACKWARD * bytes);
        part.forward.operators++;
        part.backward.operators++;
    }

    private void call(
            PassCost pass, Parallelism among, Operation operation, double bytes, double cover, double hideable) {
        if (degrees.size(among) > 1) {
            pass.traffic.add(new Traffic(among, operation, bytes, 1, cover, hideable));
            pass.operators++;
        }
    }
}
