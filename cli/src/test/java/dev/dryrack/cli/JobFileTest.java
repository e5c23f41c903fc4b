package dev.dryrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class JobFileTest {
    private final List<String> saved = new ArrayList<>();

    private final JobFile.Store store = new JobFile.Store() {
        @Override
        public String saveMachine(JsonNode description) {
            saved.add("machine");
            return description.get("name").asString() + "@7";
        }

        @Override
        public String saveFile(String path, byte[] content) {
            saved.add(path);
            return "id-" + new String(content, UTF_8);
        }
    };

    @Test
    void eachPathIsSavedOnceAndReplacedWhereverItStands(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("m.json"), "{\"name\": \"mine\"}");
        Files.writeString(folder.resolve("a.png"), "A");
        Files.writeString(folder.resolve("b.png"), "B");
        // A byte order mark and CRLF, as some Windows editors save it.
        Path job = Files.writeString(folder.resolve("job.json"), "\uFEFF" + """
                {"machine": "m.json", "labels": {"file": "a.png"},
                 "spec": {"images": [{"file": "a.png"}, {"file": "0a1b-2c"}]},
                 "sweep": [{"machine": ["m.json", "other"]}, {"spec.images.0.file": ["a.png", "b.png"]}]}
                """.replace("\n", "\r\n"));

        assertThat(JobFile.load(job, store).toString())
                .isEqualTo(Json.parse("""
                {"machine": "mine@7", "labels": {"file": "a.png"},
                 "spec": {"images": [{"file": "id-A"}, {"file": "0a1b-2c"}]},
                 "sweep": [{"machine": ["mine@7", "other"]}, {"spec.images.0.file": ["id-A", "id-B"]}]}
                """).toString());
        assertThat(saved).containsExactly("machine", "a.png", "b.png");
    }
}
