package dev.dryrack.worker.cluster;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param launcher the command that starts MPI jobs, with its options; empty if this host starts none
 * @param compiler the command that builds them
 * @param directory where the benchmark is built, which every node must see; empty for a folder in the user's home
 * @param pointTime how long one launch may take, waiting for its nodes included
 */
@ConfigurationProperties("dryrack.mpi")
public record ClusterSettings(
        @DefaultValue("") String launcher,
        @DefaultValue(COMPILER) String compiler,
        @DefaultValue("") String directory,
        @DefaultValue(POINT_MINUTES + "m") Duration pointTime) {
    public static final String COMPILER = "mpicc";
    public static final int POINT_MINUTES = 5;
}
