package io.esclusa;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import io.esclusa.app.fn.PlantedAdapter;
import io.esclusa.hold.PlantedPolicy;
import jakarta.persistence.Entity;
import jakarta.persistence.MappedSuperclass;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The boundaries that docs/architecture.md states, over the core and the application together. */
class BoundariesTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.esclusa");
    private static final JavaClasses PLANTED =
            new ClassFileImporter().importClasses(PlantedPolicy.class, PlantedAdapter.class);

    private static final DescribedPredicate<JavaClass> CORE = resideOutsideOfPackage("io.esclusa.app..");
    private static final DescribedPredicate<JavaClass> POLICIES = resideInAnyPackage(
                    "io.esclusa.bucket..",
                    "io.esclusa.capacity..",
                    "io.esclusa.consumption..",
                    "io.esclusa.flow..",
                    "io.esclusa.hold..",
                    "io.esclusa.pipeline..",
                    "io.esclusa.storage..")
            .and(describe(
                    "are not entities",
                    type -> !type.isAnnotatedWith(Entity.class) && !type.isAnnotatedWith(MappedSuperclass.class)));
    private static final DescribedPredicate<JavaClass> ADAPTERS = resideInAPackage("io.esclusa.app..")
            .and(resideOutsideOfPackages("io.esclusa.app.launch..", "io.esclusa.app.postgres.."));

    @Test
    void theCoreKnowsNoHttpAndNoQuarkus() {
        holds(noClasses()
                .that(CORE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.quarkus..",
                        "io.vertx.core.http..",
                        "io.vertx.ext..",
                        "io.netty.handler..",
                        "jakarta.ws.rs..",
                        "java.net.http.."));
    }

    @Test
    void policiesKnowNoFramework() {
        holds(classes()
                .that(POLICIES)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.esclusa..",
                        "java..",
                        "org.jspecify..",
                        "io.vertx.core",
                        "io.vertx.sqlclient",
                        "com.github.benmanes.caffeine..",
                        "io.smallrye.config",
                        "org.jboss.logging"));
    }

    @Test
    void policiesReadNoClockButTheLoops() {
        Set<String> readings = Set.of("currentTimeMillis", "nanoTime", "now", "systemUTC", "systemDefaultZone");
        holds(noClasses()
                .that(POLICIES)
                .should()
                .accessTargetWhere(describe(
                        "it reads the JDK's clock",
                        access -> access.getTargetOwner().getPackageName().startsWith("java.")
                                && readings.contains(access.getName()))));
    }

    @Test
    void adaptersReachNeitherTheStoreNorSql() {
        holds(noClasses()
                .that(ADAPTERS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.esclusa.db..",
                        "io.esclusa.store..",
                        "io.esclusa.receive..",
                        "io.esclusa.wake..",
                        "io.vertx.sqlclient..",
                        "io.vertx.pgclient..",
                        "org.hibernate..",
                        "jakarta.persistence..",
                        "java.sql..",
                        "javax.sql.."));
    }

    /** A lambda that only passes a session on does not name its type, so the rule above would miss it. */
    @Test
    void adaptersHandleNoDatabaseSession() {
        holds(noClasses()
                .that(ADAPTERS)
                .should()
                .callMethodWhere(describe(
                        "it takes a session",
                        call -> call.getTarget().getRawParameterTypes().stream()
                                .anyMatch(resideInAPackage("org.hibernate..")))));
    }

    @Test
    void packagesFormNoCycle() {
        holds(slices().matching("io.(**)").should().beFreeOfCycles());
    }

    /** The product keeps the rule, and the rule catches the classes that were planted to break it. */
    private static void holds(ArchRule rule) {
        rule.check(PRODUCT);
        assertThat(rule.evaluate(PLANTED).hasViolation())
                .as("catches what was planted")
                .isTrue();
    }
}
