package dev.dryrack.cli;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import tools.jackson.databind.JsonNode;

/** Saves a job file's machines and files on a server. */
record ServerStore(ApiClient api) implements JobFile.Store {
    @Override
    public String saveMachine(JsonNode description) {
        JsonNode saved = api.create(ApiPath.of("machines"), description);
        return saved.path("name").asString() + "@" + saved.path("version").asString();
    }

    @Override
    public String saveFile(String path, byte[] content) {
        return api.post(ApiPath.of("files"), "application/octet-stream", content)
                .path("id")
                .asString();
    }
}
