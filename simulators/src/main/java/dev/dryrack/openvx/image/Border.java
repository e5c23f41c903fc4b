package dev.dryrack.openvx.image;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("What a kernel reads outside its input. It applies at every node, to that node's own input.")
public record Border(
        @Doc("Repeat the nearest pixel, or read a constant. A warp always reads the constant.") @Default("replicate")
        Mode mode,

        @Doc("The constant.") @Default("0") @Range(min = 0, max = 255)
        int constantValue) {

    public static final Border REPLICATED = new Border(Mode.REPLICATE, 0);

    public enum Mode {
        REPLICATE,
        CONSTANT
    }
}
