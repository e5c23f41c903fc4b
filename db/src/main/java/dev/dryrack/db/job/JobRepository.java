package dev.dryrack.db.job;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;

interface JobRepository extends JpaRepository<StoredJob, UUID> {

    @Query("""
            select j from StoredJob j, StoredJob keyed
            where keyed.owner = ?1 and keyed.idempotencyKey = ?2 and j.owner = ?1 and j.requestDigest = keyed.requestDigest
              and j.seq >= keyed.seq and (j = keyed or j.idempotencyKey is null)
            order by j.seq""")
    List<StoredJob> madeWith(String owner, String idempotencyKey);

    @Query("select j from StoredJob j where j.id in ?1 order by j.seq desc")
    List<StoredJob> newestFirst(Collection<UUID> ids);

    @Query("select j.id from StoredJob j where j.id in ?1 and j.finishedAt is null")
    Set<UUID> activeAmong(Collection<UUID> ids);

    @Modifying
    @NativeQuery("insert into job_files select unnest(?1), ?2 on conflict do nothing")
    void holdFile(UUID[] jobs, String file);

    @Modifying
    @NativeQuery("insert into job_inputs values (?1, ?2) on conflict do nothing")
    void holdInput(UUID job, UUID input);

    @NativeQuery("select file_id from job_files where job_id = ?1")
    List<String> filesOf(UUID job);

    @NativeQuery("""
            select 'baseline:' || name from baselines where job_id = ?1
            union all select 'job ' || job_id from job_inputs where input_id = ?1 limit 10""")
    List<String> dependantsOf(UUID job);

    @NativeQuery("select pg_try_advisory_xact_lock(?1)")
    boolean tryAdvisoryLock(long key);
}
