package loiter.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Headless Chromium with a report open in it. */
final class Browser implements AutoCloseable {
    /** Selenium warns that it has no DevTools bindings for this Chromium, which these tests do not use. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;
    private String address = "";

    /** Skips the tests where there is no browser, unless this is CI. */
    Browser() {
        Optional<File> chromium = onPath("chromium");
        Optional<File> chromedriver = onPath("chromedriver");
        boolean isInstalled = chromium.isPresent() && chromedriver.isPresent();
        String missing = "The browser tests need chromium and chromedriver on PATH";
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            assertThat(isInstalled).as(missing).isTrue();
        } else if (!isInstalled) {
            System.err.println(missing + ", and are skipped.");
        }
        assumeTrue(isInstalled, missing);
        SELENIUM.setLevel(java.util.logging.Level.SEVERE);
        // With both programs named, Selenium looks for no others and downloads nothing.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.get())
                        .build(),
                options().setBinary(chromium.get()));
    }

    private static Optional<File> onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }

    private static ChromeOptions options() {
        ChromeOptions options = new ChromeOptions()
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments(
                        "--disable-background-networking", "--disable-component-update", "--window-size=1280,900");
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, java.util.logging.Level.WARNING);
        logs.enable(LogType.PERFORMANCE, java.util.logging.Level.ALL);
        options.setCapability("goog:loggingPrefs", logs);
        return options;
    }

    void open(Path report) {
        requests();
        address = report.toUri().toString();
        driver.get(address);
    }

    /** What the page has asked for since this was last called, other than what it holds itself. */
    private List<String> requests() {
        List<String> urls = new ArrayList<>();
        for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
            JsonNode message = JsonMapper.shared().readTree(entry.getMessage()).path("message");
            if (message.path("method").asString().equals("Network.requestWillBeSent")) {
                urls.add(message.at("/params/request/url").asString());
            }
        }
        urls.removeIf(url -> url.startsWith("data:") || url.startsWith("chrome:"));
        return urls;
    }

    void assertNoErrorOrRequest() {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        assertThat(requests()).containsExactly(address);
    }

    String text() {
        return driver.findElement(By.tagName("main")).getText();
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    void click(String label) {
        driver.findElement(
                        By.xpath("//*[self::button or self::option or self::summary][starts-with(., '" + label + "')]"))
                .click();
    }

    void preferDark(boolean dark) {
        Map<String, Object> scheme = Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light");
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
        awaitFrames();
    }

    Object script(String code) {
        return driver.executeScript(code);
    }

    /** Points at a place in a chart, in pixels from its top left corner, and reads the tooltip. */
    String tooltip(String chart, int x, int y) {
        WebElement element = reveal(chart);
        int left = x - element.getRect().width / 2;
        int top = y - element.getRect().height / 2;
        new Actions(driver, Duration.ZERO)
                .moveToElement(element, left - 1, top)
                .pause(60)
                .moveToElement(element, left, top)
                .pause(120)
                .perform();
        awaitFrames();
        return element.findElement(By.className("tip")).getText();
    }

    /** Turns the wheel over a chart with Ctrl held. */
    void zoomIn(String chart) {
        WebElement element = reveal(chart);
        new Actions(driver, Duration.ZERO)
                .keyDown(Keys.CONTROL)
                .scrollFromOrigin(ScrollOrigin.fromElement(element, 0, -20), 0, -600)
                .keyUp(Keys.CONTROL)
                .pause(150)
                .perform();
        awaitFrames();
    }

    /** The percentage of a chart's axis that is in view. */
    double shown(String chart) {
        Object span = driver.executeScript(
                "const [zoom] = echarts.getInstanceByDom(arguments[0]).getOption().dataZoom; return zoom.end - zoom.start;",
                driver.findElement(By.id(chart)));
        return ((Number) span).doubleValue();
    }

    private WebElement reveal(String chart) {
        WebElement element = driver.findElement(By.id(chart));
        driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
        return element;
    }

    private void awaitFrames() {
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    @Override
    public void close() {
        driver.quit();
    }
}
