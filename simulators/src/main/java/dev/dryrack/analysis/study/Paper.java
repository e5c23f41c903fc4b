package dev.dryrack.analysis.study;

import java.util.List;

/** The papers that have a study. */
public enum Paper {
    HASCOET(
            "OpenVX on a clustered manycore",
            "Hascoët, Dupont de Dinechin, Desnos and Nezan, \"A Distributed Framework for Low-Latency OpenVX over the RDMA NoC"
                    + " of a Clustered Manycore\", HPEC 2018, doi 10.1109/HPEC.2018.8547736"),
    AMMENDOLA(
            "GPU peer access through an FPGA card",
            "Ammendola et al., \"GPU Peer-to-Peer Techniques Applied to a Cluster Interconnect\", IPDPSW 2013, arXiv 1307.8276"),
    NEUWIRTH(
            "Network-attached accelerators",
            "Neuwirth, Frey, Nuessle and Bruening, \"Scalable communication architecture for network-attached accelerators\","
                    + " HPCA 2015, doi 10.1109/HPCA.2015.7056068"),
    GAO(
            "A reduce core in the network",
            "Gao, Schmidt and Sass, \"Impact of reconfigurable hardware on accelerating MPI_Reduce\", FPT 2010,"
                    + " doi 10.1109/FPT.2010.5681537"),
    TARAKJI(
            "Three accelerators through OpenCL",
            "Tarakji, Börger and Leupers, \"A comparative investigation of device-specific mechanisms for exploiting HPC"
                    + " accelerators\", GPGPU-8, 2015, doi 10.1145/2716282.2716293");

    final String title;
    final String citation;

    Paper(String title, String citation) {
        this.title = title;
        this.citation = citation;
    }

    List<Claim> claims(Lab lab) {
        return switch (this) {
            case HASCOET -> new ManycoreStudy(lab).claims();
            case AMMENDOLA -> new PeerAccessStudy(lab).claims();
            case NEUWIRTH -> new BoosterStudy(lab).claims();
            case GAO -> new ReduceCoreStudy(lab).claims();
            case TARAKJI -> new AcceleratorStudy(lab).claims();
        };
    }
}
