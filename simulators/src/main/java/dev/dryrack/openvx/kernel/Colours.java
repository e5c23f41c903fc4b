package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.Bt709;
import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Kernels that convert, take apart and put together colour images. */
final class Colours {
    private static final ImageFormat[] FORMATS =
            Arrays.stream(ImageFormat.values()).filter(ImageFormat::isColour).toArray(ImageFormat[]::new);

    private Colours() {}

    record FormatParams(ImageFormat outputFormat) {}

    static List<Pass> convert(KernelCall call) {
        ImageType source = call.input(FORMATS);
        ImageFormat from = source.format();
        ImageFormat to = call.output(
                call.params(FormatParams.class).outputFormat(),
                Arrays.stream(FORMATS).filter(format -> format != from).toArray(ImageFormat[]::new));
        InputReach blocks = (input, region) -> region.align(to.blockWidth(), to.blockHeight());
        return ImageMapping.of(source.as(to), blocks, (in, out, region) -> {
            Rect need = blocks.need(0, region);
            TileBuffer converted = new TileBuffer();
            converted.hold(need, ImageFormat.RGBX);
            int[][] channels = {converted.samples(0), converted.samples(1), converted.samples(2)};
            for (int channel = 0; channel < 3; channel++) {
                copy(in[0], channel, converted, channel, need, 0, 0);
            }
            Arrays.fill(converted.samples(3), 255);
            if (from.isRgb() && !to.isRgb()) {
                Bt709.toYuv(channels, need.pixels());
            } else if (to.isRgb() && !from.isRgb()) {
                Bt709.toRgb(channels, need.pixels());
            }
            for (int channel = 0; channel < to.channels().size(); channel++) {
                subsample(converted, out[0], channel, to.channels().get(channel), region);
            }
        });
    }

    /** Gives each pixel the mean of its block. A block that is one pixel wide or high counts that pixel twice. */
    private static void subsample(
            TileBuffer full, TileBuffer out, int channel, ImageFormat.ChannelLayout layout, Rect region) {
        int[] from = full.samples(channel);
        int[] to = out.samples(channel);
        int right = layout.shiftX();
        int below = layout.shiftY() * full.stride();
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int x = region.left(); x < region.right(); x++) {
                int at = full.at(x & ~layout.shiftX(), y & ~layout.shiftY());
                to[out.at(x, y)] = (from[at] + from[at + right] + from[at + below] + from[at + below + right]) / 4;
            }
        }
    }

    record ExtractParams(String channel) {}

    static List<Pass> extract(KernelCall call) {
        ImageType source = call.input(FORMATS);
        List<String> names = source.format().channels().stream()
                .map(channel -> String.valueOf(channel.name()))
                .toList();
        String name = call.params(ExtractParams.class).channel().toLowerCase(Locale.ROOT);
        int channel = name.matches("[0-3]") ? Integer.parseInt(name) : names.indexOf(name);
        if (channel < 0 || channel >= names.size()) {
            throw new InvalidInputException(
                    "/params/channel",
                    source.format() + " has the channels " + String.join(", ", names) + ", not " + Names.quote(name));
        }
        int shiftX = source.format().channels().get(channel).shiftX();
        int shiftY = source.format().channels().get(channel).shiftY();
        InputReach covered = (input, region) -> new Rect(
                region.left() << shiftX, region.top() << shiftY, region.right() << shiftX, region.bottom() << shiftY);
        return ImageMapping.of(source.plane(channel), covered.ofChannel(channel), (in, out, region) -> {
            for (int y = region.top(); y < region.bottom(); y++) {
                for (int x = region.left(); x < region.right(); x++) {
                    out[0].samples()[out[0].at(x, y)] = in[0].samples(channel)[in[0].at(x << shiftX, y << shiftY)];
                }
            }
        });
    }

    static List<Pass> combine(KernelCall call) {
        ImageFormat format = call.output(call.params(FormatParams.class).outputFormat(), FORMATS);
        List<ImageFormat.ChannelLayout> channels = format.channels();
        ImageType output = call.inputs(channels.size(), U8).get(0).as(format);
        for (int channel = 1; channel < channels.size(); channel++) {
            call.require(channel, output.plane(channel));
        }
        InputReach planes = (input, region) -> {
            int x = channels.get(input).shiftX();
            int y = channels.get(input).shiftY();
            return new Rect(
                    region.left() >> x, region.top() >> y, (region.right() + x) >> x, (region.bottom() + y) >> y);
        };
        return ImageMapping.of(output, planes, (in, out, region) -> {
            for (int channel = 0; channel < in.length; channel++) {
                ImageFormat.ChannelLayout layout = channels.get(channel);
                copy(in[channel], 0, out[0], channel, region, layout.shiftX(), layout.shiftY());
            }
        });
    }

    /** Repeats the samples of a source that is subsampled by these shifts. */
    private static void copy(
            TileBuffer in, int fromChannel, TileBuffer out, int toChannel, Rect region, int shiftX, int shiftY) {
        int[] from = in.samples(fromChannel);
        int[] to = out.samples(toChannel);
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int x = region.left(); x < region.right(); x++) {
                to[out.at(x, y)] = from[in.at(x >> shiftX, y >> shiftY)];
            }
        }
    }
}
