package dev.dryrack.openvx.image;

import static dev.dryrack.openvx.image.ImageFormat.U8;

/** BT.709 colour at full range. OpenVX leaves rounding open; this truncates, as the Khronos sample does. */
public final class Bt709 {
    private Bt709() {}

    /** Converts the first samples of three channels in place. */
    public static void toYuv(int[][] channels, int count) {
        for (int i = 0; i < count; i++) {
            double r = channels[0][i];
            double g = channels[1][i];
            double b = channels[2][i];
            channels[0][i] = U8.saturate((int) (0.2126f * r + 0.7152f * g + 0.0722f * b));
            channels[1][i] = U8.saturate((int) (-0.1146f * r - 0.3854f * g + 0.5f * b) + 128L);
            channels[2][i] = U8.saturate((int) (0.5f * r - 0.4542f * g - 0.0458f * b) + 128L);
        }
    }

    /** Converts the first samples of three channels in place. */
    public static void toRgb(int[][] channels, int count) {
        for (int i = 0; i < count; i++) {
            double y = channels[0][i];
            double u = channels[1][i] - 128;
            double v = channels[2][i] - 128;
            channels[0][i] = U8.saturate((int) (y + 1.5748f * v));
            channels[1][i] = U8.saturate((int) (y - 0.1873f * u - 0.4681f * v));
            channels[2][i] = U8.saturate((int) (y + 1.8556f * u));
        }
    }

    /** Rounded, so that a grey stays as it is. */
    static int luma(int r, int g, int b) {
        return (2126 * r + 7152 * g + 722 * b + 5000) / 10_000;
    }
}
