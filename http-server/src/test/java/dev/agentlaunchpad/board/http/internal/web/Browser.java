package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser of this machine. Each step waits until the page allows it. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** Selenium warns when it lacks the browser's DevTools protocol, which no test uses. */
  private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

  enum Engine {
    CHROMIUM,
    FIREFOX
  }

  private final RemoteWebDriver driver;
  private int width;

  /** With the drivers named, Selenium downloads nothing. */
  Browser(Engine engine) {
    SELENIUM_LOG.setLevel(Level.SEVERE);
    driver = engine == Engine.CHROMIUM ? chromium() : firefox();
  }

  /** Skips the calling test where something is absent, unless nothing may be skipped. */
  static void require(boolean isInstalled, String what) {
    String advice = "This test needs " + what + "; .ci/run installs it.";
    if (Boolean.getBoolean("taskboard.skipNothing")) {
      assertThat(isInstalled).as(advice).isTrue();
    }
    assumeTrue(isInstalled, advice);
  }

  private static ChromeDriver chromium() {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run");
    options.addArguments("--disable-background-networking", "--disable-component-update");
    options.addArguments("--disable-sync", "--disable-dev-shm-usage");
    options.setAcceptInsecureCerts(true);
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
        options);
  }

  private static FirefoxDriver firefox() {
    FirefoxOptions options = new FirefoxOptions().setBinary(onPath("firefox-esr").toPath());
    options.addArguments("-headless").setAcceptInsecureCerts(true);
    // Otherwise each test's server gets a new process, which takes longer than the test.
    options.addPreference("fission.autostart", false);
    options.addPreference("dom.ipc.processCount", 1);
    options.addPreference("dom.ipc.keepProcessesAlive.web", 1);
    return new FirefoxDriver(
        new GeckoDriverService.Builder().usingDriverExecutable(onPath("geckodriver")).build(),
        options);
  }

  void visit(URI address, int windowWidth) {
    if (width != windowWidth) {
      width = windowWidth;
      driver.manage().window().setSize(new Dimension(width, 900));
    }
    driver.get(address.toString());
  }

  /**
   * Leaves the page. Returns the script errors and policy violations, which only Chromium tells.
   */
  List<String> leave() {
    driver.executeScript("if (location.host) { localStorage.clear(); sessionStorage.clear() }");
    driver.manage().deleteAllCookies();
    driver.get("about:blank");
    return driver instanceof FirefoxDriver
        ? List.of()
        : driver.manage().logs().get(LogType.BROWSER).getAll().stream()
            .map(LogEntry::getMessage)
            .filter(message -> !message.contains("Failed to load resource"))
            .toList();
  }

  Set<Cookie> cookies() {
    return driver.manage().getCookies();
  }

  void reload() {
    driver.navigate().refresh();
  }

  void back() {
    driver.navigate().back();
  }

  String address() {
    return driver.getCurrentUrl();
  }

  void click(String selector) {
    eventually(() -> driver.findElement(By.cssSelector(selector)).click());
  }

  /** Types into whatever has the focus. */
  void type(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Replaces the text of a dialog's field. */
  void fill(String name, CharSequence... keys) {
    eventually(
        () -> {
          WebElement field = driver.findElement(By.cssSelector("dialog [name=" + name + "]"));
          field.clear();
          field.sendKeys(keys);
        });
  }

  /** Sends the form that has the focus. */
  void send() {
    new Actions(driver).keyDown(Keys.CONTROL).sendKeys(Keys.ENTER).keyUp(Keys.CONTROL).perform();
  }

  /** Waits until the visible elements that match have these texts, or values. */
  void sees(String selector, String first, String... others) {
    List<String> texts = Stream.concat(Stream.of(first), Stream.of(others)).toList();
    eventually(() -> assertThat(visibleTexts(selector)).as(selector).isEqualTo(texts));
  }

  /**
   * Takes a step after which nothing visible matches. Something has to match before the step, so
   * that a mistyped selector fails.
   */
  void seesVanish(String selector, Runnable step) {
    eventually(() -> assertThat(visibleTexts(selector)).as("%s, before", selector).isNotEmpty());
    step.run();
    eventually(() -> assertThat(visibleTexts(selector)).as("%s, after", selector).isEmpty());
  }

  private List<?> visibleTexts(String selector) {
    String script =
        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
            + ".map(e => e.matches('input, textarea, select') ? e.value : e.textContent)";
    return (List<?>) driver.executeScript(script, selector);
  }

  void seesMatch(String selector, String pattern) {
    eventually(
        () ->
            assertThat(driver.findElement(By.cssSelector(selector)).getText())
                .containsPattern(pattern));
  }

  /** Waits until this is true in the page, where {@code $} finds an element. */
  void holds(String condition) {
    String script = "const $ = (s) => document.querySelector(s); return Boolean(" + condition + ")";
    eventually(() -> assertThat(driver.executeScript(script)).as(condition).isEqualTo(true));
  }

  /** Waits until the middle of this element is on the screen, with nothing over it. */
  void hasInSight(String selector) {
    holds(
        """
        [$(`%s`)].every((element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })"""
            .formatted(selector));
  }

  void run(String script) {
    driver.executeScript(script);
  }

  Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  @Override
  public void close() {
    driver.quit();
  }

  static void eventually(Runnable step) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        step.run();
        return;
      } catch (AssertionError | WebDriverException e) {
        if (System.nanoTime() > deadline) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
      }
    }
  }

  private static File onPath(String program) {
    Optional<File> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> new File(folder, program))
            .filter(File::canExecute)
            .findFirst();
    require(found.isPresent(), program + " on PATH");
    return found.orElseThrow();
  }
}
