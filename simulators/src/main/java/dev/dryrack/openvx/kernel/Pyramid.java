package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.stream.IntStream;

/** Images of falling size. Level 2 of {@code pyr} is the image {@code pyr.2}. */
public record Pyramid(String name, LevelScale scale, List<GraphImage> levels) implements GraphData {
    public static final int MAX_LEVELS = 32;

    public enum LevelScale {
        HALF,
        ORB;

        /** How many times narrower a level is than the first. */
        double shrink(int level) {
            return Math.pow(2, this == HALF ? level : level / 4.0);
        }

        /** @param pointer of the field that asks for this level */
        ImageType level(ImageType first, int level, String pointer) {
            double shrink = shrink(level);
            if (Math.min(first.width(), first.height()) < shrink) {
                throw new InvalidInputException(
                        pointer,
                        "level " + level + " of a " + first.width() + "x" + first.height()
                                + " image would be empty, at less than a pixel a side; use fewer levels");
            }
            return new ImageType(
                    first.format(), (int) Math.ceil(first.width() / shrink), (int) Math.ceil(first.height() / shrink));
        }
    }

    /** @param pointer of the field that gives the count */
    public static Pyramid over(String name, ImageType first, LevelScale scale, int count, String pointer) {
        return new Pyramid(
                name,
                scale,
                IntStream.range(0, count)
                        .mapToObj(level -> new GraphImage(name + "." + level, scale.level(first, level, pointer)))
                        .toList());
    }

    @Override
    public List<GraphImage> parts() {
        return levels;
    }

    ImageType first() {
        return levels.get(0).type();
    }

    Pyramid named(String other) {
        return over(other, first(), scale, levels.size(), "");
    }
}
