package dev.dryrack.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Date;
import java.util.Set;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.dryrack");

    private static final DescribedPredicate<JavaClass> SIMULATORS = resideInAPackage("dev.dryrack..")
            .and(not(resideInAnyPackage(
                    "dev.dryrack.cli..", "dev.dryrack.api..", "dev.dryrack.worker..", "dev.dryrack.db..")));

    @Test
    void modulesDependOnlyAlongTheArrows() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("cli")
                .definedBy("dev.dryrack.cli..")
                .layer("api")
                .definedBy("dev.dryrack.api..")
                .layer("worker")
                .definedBy("dev.dryrack.worker..")
                .layer("db")
                .definedBy("dev.dryrack.db..")
                .layer("simulators")
                .definedBy(SIMULATORS)
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("api")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("worker")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("db")
                .mayOnlyBeAccessedByLayers("cli", "api", "worker")
                .check(CLASSES);
    }

    @Test
    void theFamiliesKnowNothingOfEachOtherNorOfWhatIsBuiltOnThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("above")
                .definedBy(packages("job", "registry", "analysis"))
                .layer("cluster")
                .definedBy(packages("cluster"))
                .layer("openvx")
                .definedBy(packages("openvx"))
                .layer("opencl")
                .definedBy(packages("opencl"))
                .layer("ground")
                .definedBy(packages("kind", "prediction", "machine", "schema", "text", "units", "engine", "network"))
                .whereLayer("ground")
                .mayNotAccessAnyLayer()
                .whereLayer("cluster")
                .mayOnlyAccessLayers("ground")
                .whereLayer("openvx")
                .mayOnlyAccessLayers("ground")
                .whereLayer("opencl")
                .mayOnlyAccessLayers("ground")
                .check(CLASSES);
    }

    @Test
    void clusterModelsStandOnTheFabric() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("workloads")
                .definedBy(packages("cluster.application", "cluster.replay", "cluster.training"))
                .layer("program")
                .definedBy(packages("cluster.program"))
                .layer("libraries")
                .definedBy(packages("cluster.mpi", "cluster.nccl", "cluster.offload", "cluster.copy"))
                .layer("fabric")
                .definedBy(packages("cluster.fabric", "cluster.hardware", "cluster.collective"))
                .layer("topologies")
                .definedBy(packages("network"))
                .whereLayer("workloads")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("program")
                .mayOnlyBeAccessedByLayers("workloads")
                .whereLayer("libraries")
                .mayOnlyBeAccessedByLayers("program", "workloads")
                .whereLayer("topologies")
                .mayOnlyBeAccessedByLayers("fabric", "libraries")
                .check(CLASSES);
    }

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "dev.dryrack." + name + "..").toArray(String[]::new);
    }

    @Test
    void packagesFormNoCycles() {
        slices().matching("dev.dryrack.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(CLASSES.stream()
                        .filter(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                        .map(JavaClass::getPackageName)
                        .distinct())
                .isEmpty();
    }

    @Test
    void simulatorsAreAPlainLibrary() {
        noClasses()
                .that(SIMULATORS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..", "org.hibernate..", "java.sql..")
                .check(CLASSES);
    }

    @Test
    void simulatorsStartNoThreads() {
        noClasses()
                .that(SIMULATORS)
                .should()
                .dependOnClassesThat(assignableTo(Thread.class)
                        .or(assignableTo(Executor.class))
                        .or(assignableTo(ForkJoinTask.class))
                        .or(belongToAnyOf(Executors.class, CompletableFuture.class, Timer.class)))
                .orShould()
                .accessTargetWhere(describe(
                        "it is a parallel stream or sort",
                        access -> access.getTargetOwner().getPackageName().startsWith("java.util")
                                && access.getName().startsWith("parallel")))
                .check(CLASSES);
    }

    @Test
    void simulatorsReadNoClock() {
        noClasses()
                .that(SIMULATORS)
                .should()
                .accessTargetWhere(describe("it reads the clock", ArchitectureTest::readsClock))
                .orShould()
                .callConstructor(Date.class)
                .check(CLASSES);
    }

    @Test
    void onlyTheServiceCommandsUseSpring() {
        noClasses()
                .that()
                .resideInAPackage("dev.dryrack.cli..")
                .and()
                .resideOutsideOfPackage("dev.dryrack.cli.service")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework..")
                .check(CLASSES);
    }

    private static boolean readsClock(JavaAccess<?> access) {
        JavaClass owner = access.getTargetOwner();
        if (owner.isEquivalentTo(System.class)) {
            return Set.of("currentTimeMillis", "nanoTime").contains(access.getName());
        }
        return owner.getPackageName().equals("java.time")
                && (access.getName().equals("now") || access.getName().startsWith("system"));
    }
}
