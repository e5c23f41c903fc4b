package dev.dryrack.analysis.study;

import dev.dryrack.analysis.study.Lab.Setup;
import dev.dryrack.openvx.OpenVx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** After Hascoët et al.: fusion, tiling with overlap, and super-linear speed-up. */
final class ManycoreStudy {
    private static final List<Integer> CLUSTERS = Lab.range(1, 16, 2);
    private static final List<String> MASK_CHAIN =
            List.of("not", "xor", "or", "and", "erode_3x3", "or", "and", "xor", "dilate_3x3", "and", "xor", "or");
    private static final String EDGES = """
            {"nodes": [
              {"kernel": "gaussian_3x3", "inputs": ["frame"], "outputs": ["blur"]},
              {"kernel": "sobel_3x3", "inputs": ["blur"], "outputs": ["gx", "gy"]},
              {"kernel": "magnitude", "inputs": ["gx", "gy"], "outputs": ["slope"]},
              {"kernel": "convertdepth", "inputs": ["slope"], "outputs": ["gradient"], "params": {"shift": 1}},
              {"kernel": "threshold", "inputs": ["gradient"], "outputs": ["edges"], "params": {"value": 30}}],
             "outputs": ["edges"]}""";
    private static final String KALRAY_SOBEL = """
            {"inputs": [{"name": "frame", "width": 3840, "height": 2160}],
             "nodes": [
              {"kernel": "sobel_3x3", "inputs": ["frame"], "outputs": ["gx", "gy"]},
              {"kernel": "magnitude", "inputs": ["gx", "gy"], "outputs": ["slope"]},
              {"kernel": "convertdepth", "inputs": ["slope"], "outputs": ["edges"]}],
             "outputs": ["edges"], "tile": {"width": 256, "height": 256}}""";

    /** What makes the double-buffered Sobel take its measured 30.3 ms. */
    private static final double UNTUNED_MAGNITUDE_CYCLES = 265.6;

    private final Setup fullHd;

    ManycoreStudy(Lab lab) {
        fullHd = lab.setup(new OpenVx(), "mppa2-bostan")
                .with("inputs", List.of(Map.of("name", "frame", "width", 1920, "height", 1080)))
                .with("computePixels", false)
                .with("framesInFlight", 1);
    }

    List<Claim> claims() {
        return List.of(fusion(), overlap(), doubleBuffering(), superLinear());
    }

    private Claim fusion() {
        Setup fused = fullHd.with(EDGES).with("placement", "external");
        Setup apart = fused.with("fusion", false);
        return Claim.that(
                        "Fusing kernels keeps the images between them out of external memory, and so shortens a frame",
                        apart.time() > 1.5 * fused.time()
                                && apart.metric("externalBytes") > 4 * fused.metric("externalBytes"),
                        "A 1080p edge detector on 16 clusters takes %s us fused and %s us unfused, with %s and %s MB through DDR",
                        fused.time(),
                        apart.time(),
                        fused.metric("externalBytes") / 1e6,
                        apart.metric("externalBytes") / 1e6)
                .showing(
                        "An edge detector, with its images in DDR",
                        Lab.counting("clusters"),
                        "time (us)",
                        List.of(
                                fused.line("fused", "clusters", CLUSTERS, "time"),
                                apart.line("unfused", "clusters", CLUSTERS, "time")));
    }

    private Claim overlap() {
        Setup two = fullHd.with(EDGES).with("tile", Map.of("width", 240, "height", 34));
        Setup one = two.with("buffers", 1);
        return Claim.that(
                        "Tiles that RDMA moves while others are computed hide their transfers",
                        two.time() < 0.9 * one.time(),
                        "In tiles of 240 by 34 it takes %s us with two buffers, and %s us with one",
                        two.time(),
                        one.time())
                .showing(
                        "The fused edge detector",
                        Lab.counting("clusters"),
                        "time (us)",
                        List.of(
                                two.line("two buffers", "clusters", CLUSTERS, "time"),
                                one.line("one buffer", "clusters", CLUSTERS, "time")));
    }

    private Claim doubleBuffering() {
        Setup tuned = fullHd.on("mppa3-coolidge").with(KALRAY_SOBEL);
        Setup untuned = tuned.overriding("/cyclesPerPixel", "magnitude", UNTUNED_MAGNITUDE_CYCLES);
        double one = untuned.with("buffers", 1).time();
        double saved = 100 * (1 - untuned.time() / one);
        return Claim.that(
                        "Double buffering helps even a kernel that is bound by its arithmetic",
                        saved > 0.5,
                        "%s%%, from %s to %s ms",
                        saved,
                        one / 1e3,
                        untuned.time() / 1e3)
                .published(
                        "13%, from 34.8 to 30.3 ms, in Kalray's Sobel tutorial (kalray/opencl_optim_examples), which cites the paper",
                        Claim.near(saved, 13))
                .noting(
                        "The time with two buffers is fitted, and the gain is predicted. Transfers cannot explain the measured gain: the"
                                + " 4.5 ms that is saved is twice the whole time of the tutorial's fastest version, which moves the same bytes. The"
                                + " slower version also launches an OpenCL work-group for each of its 135 tiles, where the quicker launches five that"
                                + " loop. That is the likely cause. An OpenVX runtime loops over its tiles, so the model has no such cost.");
    }

    private Claim superLinear() {
        Setup onChip = maskChain();
        Setup inDdr = onChip.with("placement", "external");
        double gain = speedUp(onChip, 16);
        return Claim.that(
                        "More clusters bring more on-chip memory, so the speed-up can be more than linear",
                        gain > 16 && speedUp(inDdr, 16) < 16,
                        "An unfused chain of 12 mask operations is %s times as quick on 16 clusters as on one, and %s times if its images stay in DDR",
                        gain,
                        speedUp(inDdr, 16))
                .published("Super-linear, with no figure in the abstract", true)
                .noting(
                        "The chain is chosen to be bound by memory. A graph that is fused, or bound by arithmetic, has little traffic to save.")
                .showing(
                        "A chain of mask operations",
                        Lab.counting("clusters"),
                        "speed-up",
                        List.of(
                                Lab.line(
                                        "images on the chip where they fit",
                                        CLUSTERS,
                                        clusters -> speedUp(onChip, clusters)),
                                Lab.line("images in DDR", CLUSTERS, clusters -> speedUp(inDdr, clusters)),
                                Lab.line("linear", CLUSTERS, clusters -> clusters)));
    }

    private static double speedUp(Setup graph, int clusters) {
        return graph.with("clusters", 1).time()
                / graph.with("clusters", clusters).time();
    }

    /** Each operation reads the last image, and a binary one the image before that too. */
    private Setup maskChain() {
        List<String> images = new ArrayList<>(List.of("frame"));
        List<Map<String, Object>> nodes = new ArrayList<>();
        for (String kernel : MASK_CHAIN) {
            int operands = Set.of("and", "or", "xor").contains(kernel) ? 2 : 1;
            List<String> inputs = List.copyOf(images.subList(0, operands));
            images.add(0, "mask" + nodes.size());
            nodes.add(Map.of("kernel", kernel, "inputs", inputs, "outputs", List.of(images.get(0))));
        }
        return fullHd.with("nodes", nodes)
                .with("outputs", List.of(images.get(0)))
                .with("fusion", false);
    }
}
