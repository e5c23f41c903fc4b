package dev.dryrack.db.job;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface PointRepository extends CrudRepository<StoredPoint, StoredPoint.Key> {

    @NativeQuery("""
            select index, params, metrics, bottleneck, warnings, error from points
            where job_id = ?1 and index > ?2 order by index limit ?3""")
    List<StoredPoint.Row> page(UUID job, int after, int limit);

    @NativeQuery("""
            select index, params, metrics, bottleneck, warnings, error from points
            where job_id = ?1 and index = any(?2) order by index""")
    List<StoredPoint.Row> at(UUID job, int[] indices);

    @Query("select p.index from StoredPoint p where p.jobId = ?1 and p.unmet order by p.index")
    List<Integer> unmet(UUID job);

    boolean existsByJobIdAndErrorIsNull(UUID job);

    @NativeQuery("""
   select index, params, metrics, bottleneck, warnings, error from points
   where job_id = ?1 and (error is not null or strpos(cast(warnings as text), ?2) > 0) order by index limit 1""")
    Optional<StoredPoint.Row> firstWithErrorOrWarning(UUID job, String warning);

    @Modifying
    @Query("delete from StoredPoint p where p.jobId = ?1")
    void deleteAllOf(UUID job);
}
