package dev.dryrack.cluster.collective;

/**
 * A run of steps of one form. It describes them, and never lists their messages.
 *
 * @param name what it does, for a trace
 */
public record Phase(String name, Group group, Pattern pattern, Payload payload, Action action) {
    /** What a rank does with the bytes that it has received, before its next step. */
    public enum Action {
        /** They have arrived where they belong. */
        KEEP(0),
        /** They are copied once more, to put them in order. */
        ROTATE(1),
        /** They were packed for the message, and are unpacked again. */
        REPACK(2),
        /** They are combined with the rank's own. */
        REDUCE(0);

        private final int copies;

        Action(int copies) {
            this.copies = copies;
        }

        public int copies() {
            return copies;
        }
    }
}
