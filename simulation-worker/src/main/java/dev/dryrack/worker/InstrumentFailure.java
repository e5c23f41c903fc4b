package dev.dryrack.worker;

/** A driver or a launcher crashed or hung. That is no fault of the job's, so its point is tried again. */
public final class InstrumentFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InstrumentFailure(String why) {
        super(why, null, false, false);
    }
}
