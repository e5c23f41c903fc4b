package dev.dryrack.db.machine;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface MachineRepository extends CrudRepository<StoredMachine, StoredMachine.Key> {

    Optional<StoredMachine> findFirstByNameOrderByVersionDesc(String name);

    Optional<StoredMachine> findByNameAndIdempotencyKey(String name, String idempotencyKey);

    @NativeQuery("""
            select distinct on (name) name, version, type, description, owner, retired from machines
            where name > ?1 and (?2 = '' or owner = ?2) and (?3 or not retired) order by name, version desc limit ?4""")
    List<MachineSummary> latest(String afterName, String owner, boolean retiredToo, int limit);

    @Modifying
    @NativeQuery("update machines set retired = ?2 where name = ?1 and retired <> ?2")
    void setRetired(String name, boolean retired);

    @Query("select distinct m.name from StoredMachine m where m.name in ?1")
    Set<String> namesAmong(Collection<String> names);

    /** Makes savers of one name take turns, until the transaction ends. */
    @NativeQuery("select true from pg_advisory_xact_lock(hashtext(?1))")
    boolean lockName(String name);
}
