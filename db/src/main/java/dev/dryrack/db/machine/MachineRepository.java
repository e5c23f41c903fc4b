package dev.dryrack.db.machine;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface MachineRepository extends CrudRepository<StoredMachine, StoredMachine.Key> {

    Optional<StoredMachine> findFirstByNameOrderByVersionDesc(String name);

    @NativeQuery("""
            select distinct on (name) name, version, type, description, owner from machines
            where name > ?1 and (?2 = '' or owner = ?2) order by name, version desc limit ?3""")
    List<MachineSummary> latest(String afterName, String owner, int limit);

    @Query("select distinct m.name from StoredMachine m where m.name in ?1")
    Set<String> namesAmong(Collection<String> names);

    /** Makes savers of one name take turns, until the transaction ends. */
    @NativeQuery("select true from pg_advisory_xact_lock(hashtext(?1))")
    boolean lockName(String name);
}
