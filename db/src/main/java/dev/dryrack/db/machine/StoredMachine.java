package dev.dryrack.db.machine;

import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Json;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "machines")
@IdClass(StoredMachine.Key.class)
class StoredMachine {
    record Key(String name, int version) {}

    @Id
    String name;

    @Id
    int version;

    String owner;
    String type;
    String description;
    String body;
    Instant createdAt;
    boolean retired;

    @Nullable
    String idempotencyKey;

    @Nullable
    String requestDigest;

    protected StoredMachine() {}

    StoredMachine(Machine machine, String owner) {
        this.name = machine.name();
        this.version = machine.version();
        this.owner = owner;
        this.type = machine.type();
        this.description = machine.description();
        this.body = machine.toJson().toString();
        this.createdAt = Instant.now();
    }

    Machine machine() {
        return Machine.fromJson(Json.MAPPER.readTree(body));
    }
}
