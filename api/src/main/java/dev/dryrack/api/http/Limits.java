package dev.dryrack.api.http;

import dev.dryrack.job.WorkLimits;
import dev.dryrack.schema.Json;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * What the service refuses. Each is set as {@code dryrack.limits.NAME}.
 *
 * @param body the size of a JSON request
 * @param upload the size of a file or a log
 * @param nesting the depth of JSON
 * @param points in a job
 * @param pointWork the work of a point, in the units of {@link dev.dryrack.kind.Work}
 * @param jobWork the same, for a job
 * @param validationTime of one core, to check the points of a request
 * @param queuedJobs an owner's jobs that have not ended
 * @param requestsPerSecond an owner's requests
 */
@ConfigurationProperties("dryrack.limits")
public record Limits(
        @DefaultValue("2MB") DataSize body,
        @DefaultValue("32MB") DataSize upload,
        @DefaultValue("" + Json.DEFAULT_MAX_DEPTH) int nesting,
        @DefaultValue("" + WorkLimits.DEFAULT_POINTS) int points,

        @DefaultValue("" + WorkLimits.DEFAULT_WORK_PER_POINT)
        double pointWork,

        @DefaultValue("" + WorkLimits.DEFAULT_WORK_PER_JOB) double jobWork,
        @DefaultValue("10s") Duration validationTime,
        @DefaultValue("20000") int queuedJobs,
        @DefaultValue("4000") int requestsPerSecond) {

    public WorkLimits work() {
        return new WorkLimits(points, pointWork, jobWork);
    }
}
