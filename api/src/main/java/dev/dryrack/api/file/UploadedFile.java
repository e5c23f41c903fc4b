package dev.dryrack.api.file;

import dev.dryrack.schema.Doc;

public record UploadedFile(
        @Doc("What an input then has as its file.") String id) {}
