package dev.dryrack.db.baseline;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;

@Entity
@Table(name = "baselines")
public class StoredBaseline {
    @Id
    private String name;

    private String owner;
    private UUID jobId;
    private Instant updatedAt;

    protected StoredBaseline() {}

    public String name() {
        return name;
    }

    public String owner() {
        return owner;
    }

    public UUID jobId() {
        return jobId;
    }

    public Instant updatedAt() {
        return updatedAt;
    }
}
