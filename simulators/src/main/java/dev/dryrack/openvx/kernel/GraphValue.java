package dev.dryrack.openvx.kernel;

import org.jspecify.annotations.Nullable;

/**
 * What a {@link GraphList} holds once it is computed.
 *
 * @param warning says what was left out of the value, if anything was
 */
public record GraphValue(
        String type, Object value, @Nullable String warning) implements ImageReduction.Conclusion {
    public static GraphValue of(Keypoint[] keypoints) {
        return new GraphValue("keypoints", keypoints, null);
    }

    Keypoint[] keypoints() {
        return (Keypoint[]) value;
    }
}
