package dev.dryrack.api.access;

import dev.dryrack.api.http.Body;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.token.StoredToken;
import dev.dryrack.db.token.TokenRepository;
import dev.dryrack.schema.Binder;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Access")
class TokenController {

    private final AccessControl access;
    private final TokenRepository tokens;

    TokenController(AccessControl access, TokenRepository tokens) {
        this.access = access;
        this.tokens = tokens;
    }

    @GetMapping("/me")
    @Operation(summary = "Say whose token this is")
    Caller getCaller(Caller caller) {
        return caller;
    }

    @PostMapping("/tokens")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Make a token", description = "For admins, while access control is on.")
    Token.Created createToken(
            @Body(type = Token.Request.class, example = "{\"owner\": \"ci\", \"role\": \"user\"}") JsonNode body) {
        Token.Request request = Binder.read(Token.Request.class, body, "");
        if (access.mode() != AccessControl.Mode.TOKENS) {
            throw new Refusal(
                    HttpStatus.CONFLICT, "access control is off; start the service with DRYRACK_ADMIN_TOKEN set");
        }
        String secret = AccessControl.newSecret();
        StoredToken stored = tokens.save(new StoredToken(secret, request.owner(), request.role()));
        return new Token.Created(stored.id(), stored.owner(), stored.role(), secret);
    }

    @GetMapping("/tokens")
    @Operation(summary = "List tokens", description = "For admins.")
    Token.Page listTokens() {
        return new Token.Page(
                tokens.findAllByOrderByCreatedAt().stream().map(Token::of).toList(), null);
    }

    @DeleteMapping("/tokens/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Revoke a token", description = "For admins. It takes effect at once.")
    void revokeToken(@PathVariable String id) {
        // The id is not quoted, in case the secret was given in its place.
        StoredToken token = Queries.uuid(id)
                .flatMap(tokens::findById)
                .orElseThrow(() -> new Refusal(HttpStatus.NOT_FOUND, "there is no token with this id"));
        tokens.delete(token);
        access.forget(token);
    }
}
