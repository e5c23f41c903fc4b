package dev.dryrack.db.job;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An artifact's content, or else the reason why it could not be made. */
@Entity
@Table(name = "artifacts")
@IdClass(StoredArtifact.Key.class)
public class StoredArtifact {
    public record Key(UUID jobId, int pointIndex, String name) {}

    @Id
    UUID jobId;

    @Id
    int pointIndex;

    @Id
    String name;

    private byte @Nullable [] content;
    private @Nullable String error;
    private @Nullable String remadeBy;

    protected StoredArtifact() {}

    public StoredArtifact(Key key, byte @Nullable [] content, @Nullable String error, @Nullable String remadeBy) {
        this.remadeBy = remadeBy;
        this.jobId = key.jobId();
        this.pointIndex = key.pointIndex();
        this.name = key.name();
        this.content = content;
        this.error = error == null ? null : StoredJson.storable(error);
    }

    public byte @Nullable [] content() {
        return content;
    }

    public @Nullable String error() {
        return error;
    }

    /** The model version that made it, if that is not the one that made its point. */
    public @Nullable String remadeBy() {
        return remadeBy;
    }
}
