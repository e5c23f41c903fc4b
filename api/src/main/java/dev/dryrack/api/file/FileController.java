package dev.dryrack.api.file;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.api.http.Body;
import dev.dryrack.db.file.FileStore;
import dev.dryrack.schema.InvalidInputException;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/files")
@Tag(name = "Files")
class FileController {
    private final FileStore files;

    FileController(FileStore files) {
        this.files = files;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Upload a file",
            description = "The body is the file itself: `curl --data-binary @picture.png`.")
    UploadedFile uploadFile(@Body(example = "P2 2 2 255 0 85 170 255\n") byte[] content, HttpServletRequest request) {
        if (requireNonNullElse(request.getContentType(), "").startsWith("multipart/")) {
            throw new InvalidInputException(
                    "", "expected the file itself as the body, not a form: curl --data-binary @FILE");
        }
        if (content.length == 0) {
            throw new InvalidInputException("", "expected a file as the body, but it is empty");
        }
        return new UploadedFile(files.save(content).id());
    }
}
