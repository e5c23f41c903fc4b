package dev.dryrack.db.job;

import org.springframework.data.repository.CrudRepository;

public interface ArtifactRepository extends CrudRepository<StoredArtifact, StoredArtifact.Key> {}
