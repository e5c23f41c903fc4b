package dev.dryrack.db.job;

import java.util.List;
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

    /** One statement for any number of points, with an array for each column. */
    @Modifying
    @NativeQuery("""
            insert into points (job_id, index, params, metrics, bottleneck, warnings, error, unmet, explanation)
            select job, index, cast(params as json), cast(metrics as json), bottleneck, cast(warnings as json), error,
                   unmet, cast(explanation as json)
            from unnest(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
                as batch (job, index, params, metrics, bottleneck, warnings, error, unmet, explanation)""")
    void insert(
            UUID[] jobs,
            Integer[] indices,
            String[] params,
            String[] metrics,
            String[] bottlenecks,
            String[] warnings,
            String[] errors,
            Boolean[] unmet,
            String[] explanations);

    @Query("select p.index from StoredPoint p where p.jobId = ?1 and p.unmet order by p.index")
    List<Integer> unmet(UUID job);

    boolean existsByJobIdAndErrorIsNull(UUID job);

    @Modifying
    @Query("delete from StoredPoint p where p.jobId = ?1")
    void deleteAllOf(UUID job);
}
