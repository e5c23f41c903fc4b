package dev.dryrack.db.baseline;

import java.util.List;
import java.util.UUID;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.CrudRepository;
import org.springframework.transaction.annotation.Transactional;

public interface BaselineRepository extends CrudRepository<StoredBaseline, String> {

    /** Points a name at a job. A name that exists keeps its owner. */
    @Modifying
    @Transactional
    @NativeQuery(
            "insert into baselines values (?1, ?2, ?3, now()) on conflict (name) do update set job_id = ?3, updated_at = now()")
    void put(String name, String owner, UUID job);

    /** @param owner empty for all */
    @NativeQuery("select * from baselines where name > ?1 and (?2 = '' or owner = ?2) order by name limit ?3")
    List<StoredBaseline> page(String afterName, String owner, int limit);
}
