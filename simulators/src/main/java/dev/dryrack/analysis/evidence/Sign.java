package dev.dryrack.analysis.evidence;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that a log can show of how its run went. That a sign is absent proves nothing, since what libraries print
 * depends on their debug settings.
 */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
public enum Sign {
    TCP(
            "Using network Socket|via NET/Socket/|[Pp]rovider is (?:tcp|sockets)|inter-node cfg#\\d+ \\w+\\(tcp/"
                    + "|ep_cfg\\[\\d+]: tag\\(tcp/|libfabric provider: (?:tcp|sockets)|"
                    + set("NCCL_NET", "[Ss]ocket") + "|" + set("FI_PROVIDER", "(?:tcp|sockets)") + "|"
                    + set("UCX_TLS", "(?:(?:self|sm|shm|cuda\\w*),)*tcp(?:,(?:self|sm|shm|cuda\\w*))*(?!,)"),
            "ocket",
            "tcp"),
    /** Beside NCCL it concerns only the launcher. */
    MPI_OVER_TCP("Using tcp btl for send|btl: tcp: attempting to connect", "btl"),
    /** Harmless where a plugin then finds a fabric. */
    NO_VERBS(
            "NET/IB ?: No device found|Failed to open libibverbs|No eligible providers were found|"
                    + set("NCCL_IB_DISABLE", "1"),
            "No ",
            "libibverbs",
            "IB_DISABLE"),
    RDMA(
            "Using network (?:IB|UCX|NCCL RDMA)|via NET/(?:IB|UCX)|/GDRDMA|[Pp]rovider(?: is|:) (?:efa|cxi|verbs|psm|opx|mlx)"
                    + "|inter-node cfg#\\d+ \\w+\\((?:rc|dc|ud|srd)|tag\\((?:rc|dc)_",
            "Using network",
            "via NET",
            "rovider",
            "cfg"),
    EFA("[Pp]rovider(?: is|:) efa|" + set("FI_PROVIDER", "efa"), "efa"),
    SLINGSHOT("[Pp]rovider(?: is|:) cxi", "cxi"),
    GPUDIRECT("via NET/.*/GDRDMA", "GDRDMA"),
    /** A channel that stops in host memory, or a setting that makes all of them do so. */
    STAGED_NETWORK(
            "\\[(?:send|receive)] via NET/(?!Socket)[^/]+/\\d+(?:\\(\\d+\\))?(?:/Shared)?(?![\\d(/])|use ring PXN \\d GDR 0"
                    + "|disabling GDR|" + set("NCCL_NET_GDR_LEVEL", "(?:0|LOC)"),
            "via NET",
            "GDR"),
    CARD_WITHOUT_GPUDIRECT("GPU Direct RDMA Disabled for HCA", "for HCA"),
    CARD_WITH_GPUDIRECT("GPU Direct RDMA Enabled for (?:HCA|GPU)", "RDMA Enabled"),
    /** Normal for a GPU and another GPU's card. */
    CARD_TOO_FAR("GPU Direct RDMA Disabled for GPU .*\\(distance \\d+ > \\d+\\)", "(distance"),
    /** Its number is the fewest ports that a host found. */
    CARDS("NET/IB ?: Using((?: ?\\[\\d+][^\\s\\[]+)+)|\\(found (\\d{1,4}) nics\\)", "Using", "nics"),
    /** Its number is the rate in Mb/s of the fastest card on the host where that is least. Others may serve storage. */
    CARD_RATE("NET/IB ?: \\[\\d+] .* speed=(\\d{1,9})", "speed="),
    CARDS_CHOSEN(set("(?:NCCL_IB_HCA|UCX_NET_DEVICES)", "\\S*\\w"), "IB_HCA", "NET_DEVICES"),
    FABRIC_ERRORS("Got completion (?:from peer|with error)|Got (?:non-fatal )?async event", "Got "),
    PEER_ACCESS("via P2P/", "via P2P"),
    NO_PEER_ACCESS(
            "P2P is disabled between|Could not enable P2P|CANNOT Access Peer|" + set("NCCL_P2P_DISABLE", "1") + "|"
                    + set("NCCL_P2P_LEVEL", "(?:0|LOC)"),
            "P2P",
            "CANNOT"),
    /** Normal on PCIe. */
    SHARED_MEMORY("via SHM/|via direct shared memory", "via "),
    NVLS("[1-9]\\d* nvls channels|Algo NVLS", "nvls", "NVLS"),
    NO_NVLS(
            "NVLS multicast support is not available|Failed to bind NVLink SHARP|\\b0 nvls channels|"
                    + set("NCCL_NVLS_ENABLE", "0"),
            "nvls",
            "NVLS",
            "SHARP"),
    NVLINK_BETWEEN_NODES("MNNVL 1|via P2P/MNNVL", "MNNVL"),
    NO_NVLINK_BETWEEN_NODES("MNNVL .*is available but not|MNNVL 0|" + set("NCCL_MNNVL_ENABLE", "0"), "MNNVL"),
    IOMMU("Missing \"iommu=pt\"", "iommu"),
    NUMA_BALANCING("NUMA auto balancing enabled", "NUMA"),
    /** A variable that is known to cost speed when it is set badly. */
    TUNING(
            set(
                    "(?:NCCL_(?:MAX_NCHANNELS|MAX_NRINGS|MAX_CTAS|BUFFSIZE|NTHREADS|P2P_LEVEL|SHM_DISABLE|PXN_DISABLE"
                            + "|IB_SPLIT_DATA_ON_QPS|CROSS_NIC)|UCX_(?:TLS|RNDV_THRESH|RNDV_SCHEME|MAX_RNDV_RAILS))",
                    "\\S*\\w"),
            "NCCL_",
            "UCX_"),
    /** One thread launches the kernels of several GPUs. */
    ONE_THREAD("nThread 1 nGpus (?!1\\b)\\d+", "nThread"),
    /** Several collectives share one launch. */
    AGGREGATED("agg iters: (?!1\\b)\\d+", "agg iters"),
    /** Copies by a kernel, and not by a copy engine. */
    KERNEL_COPIES("--sm_copy", "--sm_copy"),
    /** The two ranks of a test were taken to be on two nodes, which the log does not say. A reader notes it. */
    PLACEMENT_ASSUMED("");

    private final Pattern pattern;
    private final List<String> keywords;

    /** @param keywords of which a line must have one, which is far quicker to try than the pattern */
    Sign(String pattern, String... keywords) {
        this.pattern = Pattern.compile(pattern);
        this.keywords = List.of(keywords);
    }

    /** A variable's value, on a command line or in NCCL's report of it. */
    public static String set(String name, String value) {
        return "\\b" + name + "(?:=| set (?:by environment )?to )[\"']?" + value + "\\b";
    }

    public Optional<Matcher> in(String line) {
        for (String keyword : keywords) {
            if (line.contains(keyword)) {
                return Optional.of(pattern.matcher(line)).filter(Matcher::find);
            }
        }
        return Optional.empty();
    }
}
