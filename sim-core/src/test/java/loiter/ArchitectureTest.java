package loiter;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .importUrl(Loiter.class.getProtectionDomain().getCodeSource().getLocation());

    /** Neither a policy nor the scheduler can reach the scenario or the cluster, where the drawn durations are. */
    @ParameterizedTest(name = "{0} uses only {1}")
    @CsvSource({
        "engine, engine",
        "conf, conf",
        "event, conf",
        "policy, conf event",
        "scheduler, conf engine event policy",
        "scenario, conf engine",
        "cluster, conf engine event policy scenario scheduler",
        "metrics, conf event",
        "eventlog, conf engine event metrics scenario",
        "registry, conf engine policy scenario",
        "simulation, cluster conf engine event policy registry scenario scheduler",
        "input, cluster conf engine eventlog policy registry scenario",
        "experiment, conf engine event input metrics scenario simulation",
        "explain, conf engine event experiment input metrics policy registry scenario",
    })
    void dataFlowsOneWay(String layer, String below) {
        List<String> allowed = new ArrayList<>(List.of("loiter." + layer + ".."));
        Arrays.stream(below.split(" ", -1)).forEach(name -> allowed.add("loiter." + name + ".."));
        classes()
                .that()
                .resideInAPackage("loiter." + layer + "..")
                .should()
                .onlyDependOnClassesThat(
                        resideInAnyPackage(allowed.toArray(String[]::new)).or(resideOutsideOfPackage("loiter..")))
                .check(MAIN);
    }

    @Test
    void noPackagesDependOnEachOther() {
        slices().matching("loiter.(**)").should().beFreeOfCycles().check(MAIN);
    }

    @Test
    void theClusterKnowsASchedulerOnlyByItsInterface() {
        noClasses()
                .that()
                .resideInAPackage("loiter.cluster..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("loiter.scheduler.*", "loiter.policy.builtin..")
                .check(MAIN);
    }

    /** The wall clock, unseeded numbers, and functions whose last bit may differ between JDKs. */
    @Test
    void nothingVariesBetweenRuns() {
        noClasses()
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callMethod(Math.class, "exp", double.class)
                .orShould()
                .callMethod(Math.class, "log", double.class)
                .orShould()
                .callMethod(Math.class, "pow", double.class, double.class)
                .check(MAIN);
    }
}
