package dev.dryrack.api.access;

import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.token.Role;
import dev.dryrack.schema.Doc;
import org.springframework.http.HttpStatus;

@Doc("Who is calling. On a server with no tokens, that is the admin named local.")
public record Caller(String owner, Role role) {
    static final Caller LOCAL = new Caller("local", Role.ADMIN);

    public boolean admin() {
        return role == Role.ADMIN;
    }

    /** Refuses to change what belongs to someone else, unless this is an admin. */
    public void requireOwns(String what, String itsOwner) {
        if (!admin() && !owner.equals(itsOwner)) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "this " + what + " belongs to " + itsOwner + ", and only they or an admin may change it");
        }
    }
}
