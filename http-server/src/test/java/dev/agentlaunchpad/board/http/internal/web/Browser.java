package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The machine's headless Chromium. Each step waits until the page allows it. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final ChromeDriver driver;

  /** Skips the calling test where Chromium is absent, unless nothing may be skipped. */
  Browser() {
    Optional<File> chromium = onPath("chromium");
    Optional<File> chromedriver = onPath("chromedriver");
    boolean isInstalled = chromium.isPresent() && chromedriver.isPresent();
    String advice =
        "Browser tests need chromium and chromedriver on PATH (Debian: chromium-driver).";
    if (Boolean.getBoolean("taskboard.skipNothing")) {
      assertThat(isInstalled).as(advice).isTrue();
    }
    assumeTrue(isInstalled, advice);

    ChromeOptions options = new ChromeOptions().setBinary(chromium.orElseThrow());
    options.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run");
    options.addArguments("--disable-background-networking", "--disable-component-update");
    options.addArguments("--disable-sync", "--disable-dev-shm-usage");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    // With the driver named, Selenium downloads nothing.
    ChromeDriverService service =
        new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.orElseThrow()).build();
    driver = new ChromeDriver(service, options);
  }

  void open(URI address, int width) {
    driver.manage().window().setSize(new Dimension(width, 900));
    driver.get(address.toString());
    sees("h1 img", "");
  }

  /** Leaves the page, and returns the script errors and policy violations that it logged. */
  List<String> leave() {
    driver.executeScript("localStorage.clear(); sessionStorage.clear()");
    driver.get("about:blank");
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("Failed to load resource"))
        .toList();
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

  /**
   * Waits until the visible elements that match have these texts, or values; for none, give none.
   */
  void sees(String selector, String... texts) {
    String script =
        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
            + ".map(e => e.matches('input, textarea, select') ? e.value : e.textContent)";
    eventually(
        () ->
            assertThat(driver.executeScript(script, selector))
                .as(selector)
                .isEqualTo(List.of(texts)));
  }

  void seesMatch(String selector, String pattern) {
    eventually(
        () ->
            assertThat(driver.findElement(By.cssSelector(selector)).getText())
                .containsPattern(pattern));
  }

  Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static void eventually(Runnable step) {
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

  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
