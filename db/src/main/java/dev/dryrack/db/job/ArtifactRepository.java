package dev.dryrack.db.job;

import java.util.Set;
import java.util.UUID;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

public interface ArtifactRepository extends CrudRepository<StoredArtifact, StoredArtifact.Key> {
    /** Those of a point's artifacts that the point's own model version made. */
    @Query(
            "select a.name from StoredArtifact a where a.jobId = ?1 and a.pointIndex = ?2 and a.remadeBy is null and a.error is null")
    Set<String> originals(UUID job, int point);
}
