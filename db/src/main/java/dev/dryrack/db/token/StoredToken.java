package dev.dryrack.db.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.db.file.Digests;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

@Entity
@Table(name = "tokens")
public class StoredToken {
    @Id
    private UUID id;

    String hash;
    private String owner;

    @Enumerated(EnumType.STRING)
    private Role role;

    private Instant createdAt;

    protected StoredToken() {}

    public StoredToken(String secret, String owner, Role role) {
        this.id = UUID.randomUUID();
        this.hash = hashOf(secret);
        this.owner = owner;
        this.role = role;
        this.createdAt = Instant.now().truncatedTo(ChronoUnit.MICROS);
    }

    public static String hashOf(String secret) {
        return Digests.sha256(secret.getBytes(UTF_8));
    }

    public UUID id() {
        return id;
    }

    public String hash() {
        return hash;
    }

    public String owner() {
        return owner;
    }

    public Role role() {
        return role;
    }

    public Instant createdAt() {
        return createdAt;
    }
}
