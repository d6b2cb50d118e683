package org.kithdb.server;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The system's Chromium, headless. Looking for an element waits until there is one. */
final class Browser implements AutoCloseable {
  private static final Path DRIVER = Path.of("/usr/bin/chromedriver");
  private static final Path SCREENSHOTS = Path.of("target/screenshots");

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
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1360,940");
    options.setImplicitWaitTimeout(Duration.ofSeconds(20));
    driver = new ChromeDriver(service, options);
  }

  void open(String url) {
    driver.get(url);
  }

  void runScript(String script) {
    driver.executeScript(script);
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  void awaitText(String text) {
    driver.findElement(By.xpath("//*[contains(text(), '%s')]".formatted(text)));
  }

  List<String> texts(String selector) {
    find(selector);
    return strings(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
  }

  /** What a drawing holds: {@code caption} for a node, {@code source-TYPE-target} for an edge. */
  List<String> drawn(String selector) {
    return strings(
        """
        return document.querySelector(arguments[0])._cyreg.cy.elements().map(e =>
          (e.isNode() ? [e] : [e.source(), e, e.target()]).map(p => p.data('caption')).join('-'))
        """,
        selector);
  }

  /** Clicks, with the mouse, where a drawing shows a node. */
  void clickNode(String selector, String caption) {
    WebElement drawing = find(selector);
    var offset =
        (Map<?, ?>)
            driver.executeScript(
                """
                const cy = arguments[0]._cyreg.cy;
                const {x, y} = cy.nodes().filter(n => n.data('caption') === arguments[1]).renderedPosition();
                return {x: x - cy.width() / 2, y: y - cy.height() / 2};
                """,
                drawing,
                caption);
    int x = ((Number) offset.get("x")).intValue();
    int y = ((Number) offset.get("y")).intValue();
    new Actions(driver).moveToElement(drawing, x, y).click().perform();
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

  @Override
  public void close() {
    driver.quit();
  }

  private List<String> strings(String script, String selector) {
    return ((List<?>) driver.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }
}
