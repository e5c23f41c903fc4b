package dev.dryrack.api.conversion;

import dev.dryrack.api.http.Body;
import dev.dryrack.cluster.topo.TopoConversion;
import dev.dryrack.db.machine.MachineStore;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Conversions")
class NvidiaTopoController {
    private static final String EXAMPLE = """
                    GPU0    GPU1    GPU2    GPU3    CPU Affinity    NUMA Affinity
            GPU0     X      NV12    SYS     SYS     0-31            0
            GPU1    NV12     X      SYS     SYS     0-31            0
            GPU2    SYS     SYS      X      NV12    32-63           1
            GPU3    SYS     SYS     NV12     X      32-63           1
            """;

    private final MachineStore machines;

    NvidiaTopoController(MachineStore machines) {
        this.machines = machines;
    }

    @PostMapping("/api/v1/conversions/nvidia-topo")
    @Operation(
            summary = "Convert a server's topology",
            description = "The body is what `nvidia-smi topo -m` prints. Nothing is stored.")
    TopoConversion convertNvidiaTopo(
            @Parameter(
                            description = "The machine that the overrides are for: NAME or NAME@VERSION.",
                            example = "pcie4-server")
                    @RequestParam
                    String base,
            @Body(example = EXAMPLE) String text) {
        return TopoConversion.of(text, machines.require(base, "/base"));
    }
}
