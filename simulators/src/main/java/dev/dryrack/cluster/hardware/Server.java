package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import dev.dryrack.schema.Violation;
import dev.dryrack.units.Bandwidth;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("A node's accelerators, and what joins them to each other, to host memory and to the network.")
public record Server(
        @Doc("Each of the accelerators.") Gpu gpu,

        @Doc("Where gpu0, gpu1 and so on are plugged in: a socket, a root complex, and any PCIe switches below it, "
                + "such as socket0/root0/switch0.")
        List<String> gpus,

        @Doc("Where the network cards are plugged in. The network's ports are spread evenly over these places.")
        List<String> ports,

        @Doc("Every PCIe link.") Pcie pcie,

        @Doc("The links between GPUs.") @Nullable NvLink nvlink,

        @Doc("Devices whose links fall short of the others', by name: gpu3, port0, or a switch for its uplink.")
        @Default("{}")
        Map<String, Device> devices,

        @Doc("The processors and their memory. Left out where the accelerators sit on the network by themselves.")
        @Nullable
        Host host,

        @Doc("In place of host: hosts elsewhere on the network. Each is assigned the next so many nodes.")
        @Default("[]")
        List<RemoteHost> remoteHosts,

        @Doc("How a network card sends.") Card card,

        @Doc("Whether GPUs may write to each other's memory.") @Default("true")
        boolean peerAccess,

        @Doc("Whether a network card may read and write GPU memory.") @Default("true")
        boolean gpuDirectRdma,

        @Doc("Whether PCIe access control sends all peer traffic up to the root complex.") @Default("false")
        boolean acs,

        @Doc("Whether the IOMMU translates all traffic through a root complex. It turns ACS on too.") @Default("false")
        boolean iommu,

        @Doc("What carries data between nodes: rdma for InfiniBand, RoCE and Slingshot, efa, or tcp.") @Default("rdma")
        Transport transport) {

    public static final int MAX_DEVICES = 64;

    private static final Pattern PLACE = Pattern.compile("(?!.*\\b(gpu|port)\\d)\\w{1,32}(/\\w{1,32}){1,7}");

    public enum Transport {
        RDMA,
        EFA,
        TCP
    }

    @Doc("The most that one device's links reach.")
    public record Device(
            @Doc("Its PCIe link's generation.") @Range(min = 1, max = 6) @Nullable
            Integer generation,

            @Doc("Its PCIe link's lanes.") @Range(min = 1, max = 32) @Nullable
            Integer lanes,

            @Doc("A GPU's working links to the NVSwitches.") @Range(min = 0, max = 256) @Nullable
            Integer nvlinks,

            @Doc("In place of its PCIe link's rate, where it is joined in another way, as by NVLink-C2C.") @Nullable
            Bandwidth bandwidth) {}

    @Doc("A host that drives accelerators over the network.")
    public record RemoteHost(
            @Doc("The node at which its link joins the network.") @Range(min = 0, max = 1 << 20)
            int entry,

            @Doc("How many nodes are assigned to it.") @Range(min = 0, max = 1 << 20)
            int nodes) {}

    public Server {
        Map<String, String> parents = new LinkedHashMap<>();
        requirePlaces("/gpus", gpus, parents);
        requirePlaces("/ports", ports, parents);
        List<String> switches = Stream.concat(gpus.stream(), ports.stream())
                .flatMap(place -> Arrays.stream(place.split("/", -1)).skip(2))
                .distinct()
                .toList();
        List<String> known = Stream.of(numbered("gpu", gpus.size()), numbered("port", ports.size()), switches)
                .flatMap(List::stream)
                .toList();
        for (String name : devices.keySet()) {
            if (!known.contains(name)) {
                throw new InvalidInputException(
                        Violation.child("/devices", name), Names.unknown("device", name, known));
            }
        }
        if (nvlink != null) {
            nvlink.requireGpus(gpus.size());
        }
        if (host != null && !remoteHosts.isEmpty()) {
            throw new InvalidInputException("/remoteHosts", "expected host or remoteHosts, not both");
        }
        if (host == null && !(peerAccess && gpuDirectRdma && transport != Transport.TCP)) {
            throw new InvalidInputException(
                    "/host", "with no host to stage through, a node needs peerAccess, gpuDirectRdma and rdma");
        }
    }

    private static void requirePlaces(String pointer, List<String> places, Map<String, String> parents) {
        if (places.isEmpty() || places.size() > MAX_DEVICES) {
            throw new InvalidInputException(pointer, "expected 1 to " + MAX_DEVICES + " places");
        }
        for (int i = 0; i < places.size(); i++) {
            if (places.get(i).length() > 300 || !PLACE.matcher(places.get(i)).matches()) {
                throw new InvalidInputException(
                        pointer + "/" + i,
                        "expected a socket, a root complex and up to six switches, such as socket0/root0/switch0");
            }
            String parent = "";
            for (String name : places.get(i).split("/", -1)) {
                String earlier = parents.putIfAbsent(name, parent);
                if (earlier != null && !earlier.equals(parent)) {
                    throw new InvalidInputException(
                            pointer + "/" + i, name + " is already somewhere else; give each part a name of its own");
                }
                parent = name;
            }
        }
    }

    private static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(number -> prefix + number).toList();
    }

    /** Whether data go between GPU memory and the network with no stop in host memory. */
    public boolean reachesNetworkDirectly() {
        return gpuDirectRdma && transport != Transport.TCP;
    }

    /** For a message: "gpu0 to gpu7". */
    public String gpuNames() {
        return gpus.size() == 1 ? "gpu0" : "gpu0 to gpu" + (gpus.size() - 1);
    }
}
