package dev.dryrack.api.conversion;

import dev.dryrack.api.http.Body;
import dev.dryrack.openvx.gdf.GdfConversion;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Conversions")
class GdfController {
    private static final String EXAMPLE = """
            data input = image:640,480,U008:READ,frame.u8
            data output = image:640,480,U008
            node org.khronos.openvx.gaussian_3x3 input output
            """;

    @PostMapping("/api/v1/conversions/gdf")
    @Operation(
            summary = "Convert a runvx graph",
            description = "The body is the text of a `.gdf` file. Nothing is stored.")
    GdfConversion convertGdf(@Body(example = EXAMPLE) String text) {
        return GdfConversion.of(text);
    }
}
