package org.kithdb.server.console;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.openqa.selenium.JavascriptException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The system's Chromium, headless. Looking for an element waits until one is in sight. */
final class Browser implements AutoCloseable {
  private static final Path DRIVER = Path.of("/usr/bin/chromedriver");
  private static final Path SCREENSHOTS = Path.of("target/screenshots");
  private static final Duration PATIENCE = Duration.ofSeconds(40);
  private static final String VISIBLE =
      "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())";

  private final ChromeDriver driver;

  /** Starts the browser, or skips the test if there is none. */
  Browser() {
    assumeTrue(Files.isExecutable(DRIVER), "Install chromium and chromium-driver to run this.");
    // Given a driver, Selenium never runs its manager, which downloads browsers and reports usage.
    var service = new ChromeDriverService.Builder().usingDriverExecutable(DRIVER.toFile()).build();
    var options =
        new ChromeOptions()
            .addArguments(
                "--headless",
                "--no-sandbox", // Chromium has none for root, as which containers run.
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    driver = new ChromeDriver(service, options);
  }

  /** Opens a page on a desktop's screen. */
  void open(String url) {
    resize(1360, 860);
    driver.get(url);
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  WebDriver.Navigation navigate() {
    return driver.navigate();
  }

  Object script(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  WebElement find(String selector) {
    return await(selector, () -> (WebElement) script("return " + VISIBLE + "[0]", selector));
  }

  /** Clicks the button, the link or the summary that has this text or this name. */
  void click(String name) {
    String script =
        "return " + VISIBLE + ".find(e => [e.textContent, e.ariaLabel].includes(arguments[1]))";
    await(name, () -> (WebElement) script(script, "button, a, summary", name)).click();
  }

  void choose(String menu, String value) {
    await(
            value,
            () ->
                (WebElement)
                    script(
                        "return [...arguments[0].options].find(it => it.value === arguments[1])",
                        find(menu),
                        value))
        .click();
  }

  /** Types into whatever has the focus. */
  void press(CharSequence... keys) {
    driver.switchTo().activeElement().sendKeys(keys);
  }

  List<String> texts(String selector) {
    find(selector);
    return textsNow(selector);
  }

  List<String> textsNow(String selector) {
    return strings("return " + VISIBLE + ".map(e => e.textContent)", selector);
  }

  void awaitText(String text) {
    awaitTrue("document.body.innerText.includes(arguments[0])", text);
  }

  void awaitTrue(String condition, Object... arguments) {
    await(
        condition + Arrays.toString(arguments),
        () -> Boolean.TRUE.equals(script("return " + condition, arguments)) ? true : null);
  }

  List<String> strings(String script, Object... arguments) {
    return ((List<?>) script(script, arguments)).stream().map(String::valueOf).toList();
  }

  /** Clicks with the mouse, so far from an element's centre. */
  void clickAt(WebElement element, int x, int y) {
    new Actions(driver).moveToElement(element, x, y).click().perform();
  }

  /** Clicks a button that downloads a file, and returns its content. */
  byte[] download(String button, Path file) throws IOException {
    driver.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", file.getParent().toString()));
    click(button);
    return Files.readAllBytes(
        await(file.toString(), () -> file.toFile().length() > 0 ? file : null));
  }

  /** Uncaught exceptions and breaches of the page's policy, since this was last called. */
  List<String> problems() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> message.contains("Uncaught") || message.contains("Security Policy"))
        .toList();
  }

  void screenshot(String name) throws IOException {
    Files.createDirectories(SCREENSHOTS);
    Files.write(SCREENSHOTS.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  /** Leaves the page, and forgets what it kept, since a later server may get the same port. */
  void reset() {
    script("localStorage.clear(); sessionStorage.clear()");
    driver.get("about:blank");
  }

  @Override
  public void close() {
    driver.quit();
  }

  private <T> T await(String what, Supplier<T> look) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() < end) {
      try {
        T found = look.get();
        if (found != null) {
          return found;
        }
      } catch (JavascriptException | StaleElementReferenceException _) {
        // The page is being replaced.
      }
      LockSupport.parkNanos(30_000_000);
    }
    throw new AssertionError(
        "Waited in vain for %s on: %s %s"
            .formatted(what, script("return document.body.innerText"), problems()));
  }
}
