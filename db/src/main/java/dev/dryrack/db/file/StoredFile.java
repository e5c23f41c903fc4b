package dev.dryrack.db.file;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "files")
class StoredFile {
    @Id
    String id;

    byte[] content;
    Instant uploadedAt;
}
