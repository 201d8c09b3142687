package io.esclusa.blackbox.console;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Unchecked;
import io.esclusa.blackbox.harness.Wait;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium, used as a person would: by what the page says. Each step waits until it can be taken. */
final class Browser implements AutoCloseable {
    private final Child chromedriver;
    private final RemoteWebDriver driver;

    Browser() {
        Endpoint endpoint = new Endpoint(Ports.free());
        chromedriver = new Child("chromedriver", new ProcessBuilder("chromedriver", "--port=" + endpoint.port()));
        Wait.until("chromedriver listens", () -> chromedriver.log().contains("started successfully"));
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Ports.LOOPBACK,
                "--window-size=1400,1200"));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        driver = new RemoteWebDriver(
                Unchecked.get(() -> URI.create(endpoint.url()).toURL()),
                new ImmutableCapabilities("browserName", "chrome", "goog:chromeOptions", Map.of("args", flags)),
                false);
    }

    void open(String url) {
        driver.get(url);
    }

    /** Clicks the button or link with this text or label: in the open dialog, if there is one. */
    void click(String label) {
        act("(//dialog | //body[not(.//dialog)])" + control(label), WebElement::click);
    }

    /** Clicks in the first row that has this text. */
    void clickInRow(String text, String label) {
        act("//body[not(.//dialog)]" + row(text) + control(label), WebElement::click);
    }

    /** Submits the dialog, and waits until it has closed. */
    void submit(String label) {
        click(label);
        Wait.until("the dialog closes", () -> text("//dialog"), String::isEmpty);
    }

    void fill(String label, String text) {
        act("//*[@id=//label[.='" + label + "']/@for]", input -> {
            input.clear();
            input.sendKeys(text);
        });
    }

    /** Waits until the page says all of this. */
    void see(String... texts) {
        seeIn("//body", texts);
    }

    void seeInRow(String text, String... others) {
        seeIn(row(text), others);
    }

    void seeIn(String xpath, String... texts) {
        List<String> wanted = List.of(texts);
        Wait.until(
                "the page says " + wanted,
                () -> text(xpath),
                text -> wanted.stream().allMatch(text::contains));
    }

    /** What the first match shows, or nothing if there is none. */
    String text(String xpath) {
        return (String) run(
                "return document.evaluate(arguments[0], document, null, 9).singleNodeValue?.innerText ?? ''", xpath);
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    String textOfFrame() {
        driver.switchTo().frame(0);
        try {
            return text("//body");
        } finally {
            driver.switchTo().defaultContent();
        }
    }

    int cookies() {
        return driver.manage().getCookies().size();
    }

    private static String row(String text) {
        return "//tr[contains(., '" + text + "')]";
    }

    private static String control(String label) {
        return "//*[self::button or self::a][.='%s' or @aria-label='%s']".formatted(label, label);
    }

    private void act(String xpath, Consumer<WebElement> action) {
        Wait.until(xpath + " can be used", () -> {
            try {
                action.accept(driver.findElement(By.xpath(xpath)));
                return true;
            } catch (NoSuchElementException | StaleElementReferenceException | ElementNotInteractableException notYet) {
                return false;
            }
        });
    }

    @Override
    public void close() {
        try (chromedriver) {
            driver.quit();
        }
    }
}
