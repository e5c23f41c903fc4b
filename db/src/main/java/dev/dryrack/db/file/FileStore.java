package dev.dryrack.db.file;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.FileRef;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The files that jobs read, and the logs that jobs were imported from. */
@Component
public class FileStore implements InputFiles {
    private final FileRepository files;

    FileStore(FileRepository files) {
        this.files = files;
    }

    @Transactional
    public FileRef save(byte[] content) {
        String id = Digests.sha256(content);
        files.upsert(id, content);
        return new FileRef(id);
    }

    @Override
    public Optional<byte[]> read(FileRef file) {
        return file.id().matches("[0-9a-f]{64}")
                ? files.findById(file.id()).map(stored -> stored.content)
                : Optional.empty();
    }

    /** Deletes the files that no job holds and that were last uploaded before the cutoff, and counts them. */
    @Transactional
    public int prune(Instant cutoff) {
        return files.deleteUnusedBefore(cutoff);
    }
}
