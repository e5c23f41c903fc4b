package dev.dryrack.api.example;

import dev.dryrack.db.file.Digests;
import dev.dryrack.db.file.FileStore;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.FileRef;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** The uploaded files together with those that the examples name, which are stored only once a job needs them. */
@Component
public class ExampleFiles implements InputFiles {
    private final Map<FileRef, byte[]> shipped = new ConcurrentHashMap<>();
    private final FileStore uploaded;

    ExampleFiles(FileStore uploaded) {
        this.uploaded = uploaded;
    }

    /** Gives the id that an upload of it would have. */
    FileRef add(byte[] content) {
        var file = new FileRef(Digests.sha256(content));
        shipped.put(file, content);
        return file;
    }

    @Override
    public Optional<byte[]> read(FileRef file) {
        return Optional.ofNullable(shipped.get(file)).or(() -> uploaded.read(file));
    }

    /** Stores those of a job's files that are the examples', where its workers will look for them. */
    public void store(Collection<FileRef> files) {
        files.forEach(file -> Optional.ofNullable(shipped.get(file)).ifPresent(uploaded::save));
    }
}
