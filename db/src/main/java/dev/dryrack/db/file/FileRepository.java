package dev.dryrack.db.file;

import java.time.Instant;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.CrudRepository;

interface FileRepository extends CrudRepository<StoredFile, String> {

    @Modifying
    @NativeQuery("insert into files values (?1, ?2, now()) on conflict (id) do update set uploaded_at = now()")
    void upsert(String id, byte[] content);

    @Modifying
    @NativeQuery("delete from files where uploaded_at < ?1 and not exists (select from job_files where file_id = id)")
    int deleteUnusedBefore(Instant cutoff);
}
