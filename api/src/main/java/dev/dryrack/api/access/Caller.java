package dev.dryrack.api.access;

import dev.dryrack.api.http.Refusal;
import org.springframework.http.HttpStatus;

/** Who made a request. Routes take it as a parameter. */
public record Caller(String owner, boolean admin) {
    /** Everyone, while access control is off. */
    static final Caller LOCAL = new Caller("local", true);

    /** Refuses to change what belongs to someone else, unless this is an admin. */
    public void requireOwns(String what, String itsOwner) {
        if (!admin && !owner.equals(itsOwner)) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "this " + what + " belongs to " + itsOwner + ", and only they or an admin may change it");
        }
    }
}
