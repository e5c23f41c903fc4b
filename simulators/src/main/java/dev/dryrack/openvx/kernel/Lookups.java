package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.Format.S16;
import static dev.dryrack.openvx.image.Format.U8;
import static java.util.Objects.requireNonNull;

import dev.dryrack.openvx.image.Format;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Point kernels of one image. Each is a table with an entry for every value of its input. */
final class Lookups {
    private Lookups() {}

    static List<Pass> not(KernelCall call) {
        return lookup(call.input(U8), U8, a -> 255 - a);
    }

    enum Comparison {
        BINARY,
        RANGE
    }

    record ThresholdParams(
            @Default("binary") Comparison type,
            @Nullable Integer value,
            @Nullable Integer lower,
            @Nullable Integer upper,
            @Default("255") @Range(min = 0, max = 255) int trueValue,
            @Default("0") @Range(min = 0, max = 255) int falseValue) {
        ThresholdParams {
            if (type == Comparison.BINARY && (value == null || lower != null || upper != null)) {
                throw new InvalidInputException(
                        "/value", "a binary threshold needs value, and takes no lower or upper");
            }
            if (type == Comparison.RANGE && (value != null || lower == null || upper == null)) {
                throw new InvalidInputException(
                        lower == null ? "/lower" : "/upper", "a range needs lower and upper, and takes no value");
            }
        }

        boolean holds(int sample) {
            return value != null ? sample > value : sample >= requireNonNull(lower) && sample <= requireNonNull(upper);
        }
    }

    static List<Pass> threshold(KernelCall call) {
        ThresholdParams params = call.params(ThresholdParams.class);
        return lookup(call.input(U8, S16), U8, a -> params.holds(a) ? params.trueValue() : params.falseValue());
    }

    record TableParams(@Range(min = 0, max = 255) List<Integer> lut) {
        TableParams {
            if (lut.size() != 256) {
                throw new InvalidInputException("/lut", "expected 256 values, not " + lut.size());
            }
        }
    }

    static List<Pass> tableLookup(KernelCall call) {
        return lookup(call.input(U8), U8, call.params(TableParams.class).lut()::get);
    }

    record DepthParams(
            @Default("saturate") Overflow policy,
            @Default("0") @Range(min = 0, max = 7) int shift,
            @Nullable Format outputFormat) {}

    static List<Pass> convertDepth(KernelCall call) {
        DepthParams params = call.params(DepthParams.class);
        ImageType in = call.input(U8, S16);
        Format format = call.output(params.outputFormat(), in.format() == U8 ? S16 : U8);
        return lookup(
                in,
                format,
                format == S16 ? a -> a << params.shift() : a -> params.policy().fit(a >> params.shift(), U8));
    }

    private static List<Pass> lookup(ImageType in, Format output, IntUnaryOperator function) {
        return ImageMapping.of(in.as(output), Reach.POINT, new Table(in.format(), function));
    }

    /** Filled on first use, since most points of a sweep are only checked or timed. */
    static final class Table implements Body {
        private final Format domain;
        private final IntUnaryOperator function;
        private short[] entries = {};

        Table(Format domain, IntUnaryOperator function) {
            this.domain = domain;
            this.function = function;
        }

        @Override
        public void compute(TileBuffer[] in, TileBuffer[] out, Rect region) {
            int least = domain.minimum();
            if (entries.length == 0) {
                entries = new short[domain.maximum() - least + 1];
                for (int i = 0; i < entries.length; i++) {
                    entries[i] = (short) function.applyAsInt(least + i);
                }
            }
            short[] table = entries;
            int[] a = in[0].samples();
            int[] result = out[0].samples();
            for (int y = region.top(); y < region.bottom(); y++) {
                int from = in[0].at(0, y);
                int to = out[0].at(0, y);
                for (int x = region.left(); x < region.right(); x++) {
                    result[to + x] = table[a[from + x] - least];
                }
            }
        }
    }
}
