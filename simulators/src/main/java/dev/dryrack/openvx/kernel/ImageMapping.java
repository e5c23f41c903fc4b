package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pass that writes images, any rectangle of which can be computed apart from the rest.
 *
 * @param readsImages false if the reduction before it tells it all that it needs
 * @param body null if the reduction before it supplies one
 */
public record ImageMapping(
        List<ImageType> outputs,
        boolean readsImages,
        InputReach reach,
        double weight,
        @Nullable PixelFunction body) implements Pass {

    static List<Pass> of(ImageType output, InputReach reach, PixelFunction body) {
        return of(output, reach, 1, body);
    }

    static List<Pass> of(ImageType output, InputReach reach, double weight, PixelFunction body) {
        return List.of(new ImageMapping(List.of(output), true, reach, weight, body));
    }
}
