package dev.dryrack.db.token;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.repository.CrudRepository;

public interface TokenRepository extends CrudRepository<StoredToken, UUID> {

    Optional<StoredToken> findByHash(String hash);

    List<StoredToken> findAllByOrderByCreatedAt();
}
