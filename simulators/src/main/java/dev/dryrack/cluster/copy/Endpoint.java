package dev.dryrack.cluster.copy;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A memory: a GPU's, or that of a node's host.
 *
 * @param gpu the GPU's number, or {@link #HOST}
 */
public record Endpoint(int node, int gpu) {
    public static final int HOST = -1;

    private static final Pattern NAME =
            Pattern.compile("(?:node(\\d{1,6})/)?(?:host|gpu(\\d{1,6}))", Pattern.CASE_INSENSITIVE);

    static Endpoint parse(String text, String pointer) {
        Matcher name = NAME.matcher(text.strip());
        if (!name.matches()) {
            throw new InvalidInputException(
                    pointer, "expected a name such as gpu0, host or node1/gpu0, not " + Names.quote(text));
        }
        return new Endpoint(
                name.group(1) == null ? 0 : Integer.parseInt(name.group(1)),
                name.group(2) == null ? HOST : Integer.parseInt(name.group(2)));
    }

    public boolean isHost() {
        return gpu == HOST;
    }

    @Override
    public String toString() {
        return "node" + node + (isHost() ? "/host" : "/gpu" + gpu);
    }
}
