package loiter.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkConfTest {
    private static SparkConf conf(int major, int minor, Map<String, String> values) {
        return new SparkConf(new SparkVersion(major, minor), values);
    }

    private static Object parse(String key, String text) {
        return SparkKeys.named("spark." + key).parse(text, SparkVersion.LATEST);
    }

    @ParameterizedTest
    @CsvSource({
        "locality.wait, 3000, 3000",
        "locality.wait, ' 2MIN ', 120000",
        "locality.wait, 1500us, 1",
        "network.timeout, 90, 90000",
        "network.timeout, 1500ms, 1000",
        "worker.timeout, 30, 30000",
        "executor.memory, 2048, 2147483648",
        "executor.memory, 1GiB, 1073741824",
        "driver.maxResultSize, 2k, 2048",
        "task.cpus, 0.5, 0.5",
        "speculation, TRUE, true",
        "scheduler.mode, fair, FAIR"
    })
    void readsValuesAsSparkDoes(String key, String text, String expected) {
        assertThat(parse(key, text)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "locality.wait, 1.5s, 1500ms",
        "locality.wait, 3 s, 3000ms",
        "locality.wait, 3sec, unit",
        "dynamicAllocation.schedulerBacklogTimeout, 500ms, at least",
        "worker.timeout, 60s, whole number",
        "executor.memory, 1.5g, whole number",
        "executor.memory, 256m, 450m",
        "executor.memory, 999999999999p, whole number",
        "task.cpus, 0.0001, at least 0.001",
        "task.maxFailures, 0, at least 1",
        "speculation, yes, true or false",
        "speculation.quantile, NaN, from 0 to 1"
    })
    void refusesWhatSparkRefuses(String key, String text, String hint) {
        assertThatThrownBy(() -> parse(key, text))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(hint);
    }

    @Test
    void eachLevelFollowsTheGeneralWaitUnlessItIsSet() {
        SparkConf conf = conf(4, 3, Map.of("spark.locality.wait", "1s", "spark.locality.wait.rack", "0"));
        assertThat(conf.get(SparkKeys.LOCALITY_WAIT_NODE)).isEqualTo(1000);
        assertThat(conf.get(SparkKeys.LOCALITY_WAIT_RACK)).isZero();
        assertThat(conf.isSet(SparkKeys.LOCALITY_WAIT_NODE)).isFalse();
    }

    @Test
    void theVersionPicksTheDefaults() {
        assertThat(conf(3, 5, Map.of()).get(SparkKeys.SPECULATION_QUANTILE)).isEqualTo(0.75);
        assertThat(conf(4, 0, Map.of()).get(SparkKeys.SPECULATION_QUANTILE)).isEqualTo(0.9);
    }

    @Test
    void theOldTimerCannotBeTurnedOffBeforeThereWasANewOne() {
        Key<Boolean> legacy = SparkKeys.LOCALITY_WAIT_LEGACY_RESET_ON_TASK_LAUNCH;
        assertThat(conf(3, 0, Map.of(legacy.name(), "false")).get(legacy)).isTrue();
        assertThat(conf(3, 1, Map.of()).get(legacy)).isFalse();
    }

    @Test
    void oldNamesCountOnlyInTheVersionsThatReadThem() {
        Map<String, String> old = Map.of("spark.blacklist.enabled", "true", "spark.deploy.spreadOut", "false");
        assertThat(conf(2, 4, old).get(SparkKeys.EXCLUDE_APPLICATION_ENABLED)).isTrue();
        assertThat(conf(3, 5, old).get(SparkKeys.EXCLUDE_ENABLED)).isTrue();
        assertThat(conf(4, 3, old).get(SparkKeys.EXCLUDE_ENABLED)).isFalse();
        assertThat(conf(4, 3, old).get(SparkKeys.DEPLOY_SPREAD_OUT_APPS)).isFalse();
        assertThat(conf(2, 4, old).with(SparkKeys.EXCLUDE_ENABLED, "false").values())
                .containsEntry("spark.blacklist.enabled", "false");
    }
}
