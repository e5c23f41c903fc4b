package dev.dryrack.db.embedded;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** Chooses the server programs for a data folder, which opens only with the major version that made it. */
final class ProgramChoice {
    private static final int OLDEST_MAJOR = 15;
    private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");

    private final DataFolder folder;
    private final OptionalInt needed;

    ProgramChoice(DataFolder folder) throws IOException {
        this.folder = folder;
        this.needed = folder.major();
    }

    /** The installation that the user named, by its prefix or by its {@code bin} folder. */
    Programs named(Path home) {
        Programs programs = Programs.in(home.resolve("bin"))
                .or(() -> Programs.in(home))
                .orElseThrow(() -> new PostgresException(
                        "--postgres-home " + home + " holds no working initdb, pg_ctl and postgres, nor does its bin"));
        if (!fits(programs.major())) {
            throw unfit(home + " has version " + programs.major());
        }
        return programs;
    }

    /** The machine's own programs, or else the bundled ones, or else those that an earlier release left for this folder. */
    Programs found() throws IOException {
        Optional<Programs> installed = likelyFolders().stream()
                .flatMap(bin -> Programs.in(bin).stream())
                .filter(programs -> fits(programs.major()))
                .findFirst();
        if (installed.isPresent()) {
            return installed.get();
        }
        if (fits(BundledPrograms.MAJOR) && BundledPrograms.available()) {
            Programs bundled = BundledPrograms.unpackInto(folder.bundledPrograms());
            for (Path superseded : folder.earlierPrograms()) {
                FileSystemUtils.deleteRecursively(superseded);
            }
            return bundled;
        }
        return folder.earlierPrograms().stream()
                .flatMap(home -> Programs.in(home.resolve("bin")).stream())
                .filter(programs -> fits(programs.major()))
                .findFirst()
                .orElseThrow(() -> unfit("none was found"));
    }

    private boolean fits(int major) {
        return needed.isPresent() ? major == needed.getAsInt() : major >= OLDEST_MAJOR;
    }

    private PostgresException unfit(String finding) {
        if (needed.isEmpty()) {
            return new PostgresException("PostgreSQL " + OLDEST_MAJOR + " or later is needed, but " + finding
                    + ": install it (apt-get install postgresql), name it with --postgres-home, or give --database");
        }
        return new PostgresException(folder.cluster() + " needs PostgreSQL " + needed.getAsInt() + ", but " + finding
                + ": install that version (conda-forge has it as postgresql=" + needed.getAsInt()
                + ") and name it with --postgres-home."
                + " `dryrack backup` and `dryrack restore` then move the data to another version");
    }

    private static List<Path> likelyFolders() throws IOException {
        var folders = new ArrayList<Path>();
        ProcessResult config = ProcessResult.of(List.of("pg_config", "--bindir"));
        if (config.succeeded()) {
            folders.add(Path.of(config.output()));
        }
        // Debian keeps major versions side by side, and pg_config names only one of them.
        if (Files.isDirectory(DEBIAN_VERSIONS)) {
            try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
                versions.sorted(Comparator.reverseOrder()).forEach(version -> folders.add(version.resolve("bin")));
            }
        }
        for (String entry : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)) {
            folders.add(Path.of(entry));
        }
        return folders;
    }
}
