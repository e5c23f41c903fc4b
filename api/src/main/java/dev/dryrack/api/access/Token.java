package dev.dryrack.api.access;

import dev.dryrack.db.token.Role;
import dev.dryrack.db.token.StoredToken;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Names;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Doc("A bearer token, without its secret.")
public record Token(UUID id, String owner, Role role, Instant createdAt) {

    public record Request(
            @Doc("Whose it is. Several tokens may share an owner.")
            String owner,

            @Default("user") Role role) {
        public Request {
            Names.requireName("/owner", owner, 100);
        }
    }

    public record Created(
            UUID id,
            String owner,
            Role role,
            @Doc("The secret. It is shown only this once.") String token) {}

    public record Page(
            List<Token> items,

            @Doc("Always null: there is one page.") @Nullable
            String next) {}

    static Token of(StoredToken stored) {
        return new Token(stored.id(), stored.owner(), stored.role(), stored.createdAt());
    }
}
