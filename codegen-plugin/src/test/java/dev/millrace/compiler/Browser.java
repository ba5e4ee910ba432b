package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.servers.Programs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The headless Chromium on the PATH, without a network, driven through its chromedriver. */
final class Browser implements AutoCloseable {
  static final String TAB = "\uE004";
  static final String ENTER = "\uE007";
  static final String ESCAPE = "\uE00C";
  static final String LEFT = "\uE012";
  static final String UP = "\uE013";
  static final String RIGHT = "\uE014";
  static final String DOWN = "\uE015";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private String address;

  Browser(Path folder) throws IOException, InterruptedException {
    int port = Programs.freePort();
    Path log = folder.resolve("chromedriver.log");
    driver = Programs.start(List.of(onPath("chromedriver"), "--port=" + port), log);
    address = "http://127.0.0.1:" + port + "/session";
    try {
      Instant end = Instant.now().plus(PATIENCE);
      while (!Programs.read(log).contains("started successfully")) {
        assertThat(driver.isAlive() && Instant.now().isBefore(end)).as(Programs.read(log)).isTrue();
        Thread.sleep(50);
      }
      address += "/" + post("", capabilities(folder)).path("sessionId").asText();
    } catch (AssertionError | RuntimeException e) {
      driver.destroy();
      throw e;
    }
    Map<String, Object> window =
        Map.of("width", 1500, "height", 900, "deviceScaleFactor", 1, "mobile", false);
    devTools("Emulation.setDeviceMetricsOverride", window);
  }

  /** Loads a file anew, even if only the part after # differs from the last. */
  void open(Path file, String fragment) {
    post("/url", Map.of("url", "about:blank"));
    post("/url", Map.of("url", file.toUri() + fragment));
  }

  void back() {
    post("/back", Map.of());
  }

  /** Has the system prefer "light" or "dark". */
  void prefer(String scheme) {
    devTools(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  /** Runs the body of a function, once the page has been drawn. */
  JsonNode run(String script, Object... arguments) {
    String drawn =
        "return new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() => {%s})";
    return post("/execute/sync", Map.of("script", drawn.formatted(script), "args", arguments));
  }

  /** The value of an expression for each element {@code e} that a selector finds. */
  List<String> each(String selector, String expression) {
    List<String> values = new ArrayList<>();
    run(
            "return [...document.querySelectorAll(arguments[0])].map(e => " + expression + ")",
            selector)
        .forEach(value -> values.add(value.asText()));
    return values;
  }

  String text(String selector) {
    return String.join("\n", each(selector, "e.innerText ?? e.textContent"));
  }

  void click(String selector) {
    drag(selector, 0, 0);
  }

  /** With the mouse, from the middle of an element. */
  void drag(String selector, int right, int down) {
    JsonNode element = post("/element", Map.of("using", "css selector", "value", selector));
    act(
        "pointer",
        List.of(
            Map.of("type", "pointerMove", "origin", element, "x", 0, "y", 0),
            Map.of("type", "pointerDown", "button", 0),
            Map.of("type", "pointerMove", "origin", "pointer", "x", right, "y", down),
            Map.of("type", "pointerUp", "button", 0)));
  }

  void press(String keys) {
    act(
        "key",
        keys.codePoints()
            .mapToObj(Character::toString)
            .flatMap(
                key ->
                    Stream.of("keyDown", "keyUp").map(type -> Map.of("type", type, "value", key)))
            .toList());
  }

  /** What scripts have thrown, and what the page was refused, since the last call. */
  List<String> complaints() {
    return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
  }

  /** Saves a picture in the folder that {@code -Dmillrace.screenshots} names, if it is given. */
  void screenshot(String name) throws IOException {
    String folder = System.getProperty("millrace.screenshots");
    if (folder != null) {
      run("");
      Files.write(
          Files.createDirectories(Path.of(folder)).resolve(name + ".png"),
          Base64.getDecoder().decode(send(request("/screenshot").GET()).asText()));
    }
  }

  @Override
  public void close() {
    try {
      send(request("").DELETE());
    } finally {
      driver.destroy();
    }
  }

  private static Map<String, Object> capabilities(Path folder) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile")));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium's sandbox does not start as root.
      options.add("--no-sandbox");
    }
    Map<String, Object> wanted =
        Map.of(
            "goog:chromeOptions", Map.of("binary", onPath("chromium"), "args", options),
            "goog:loggingPrefs", Map.of("browser", "WARNING"));
    return Map.of("capabilities", Map.of("alwaysMatch", wanted));
  }

  private static String onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH"))
        .toString();
  }

  private void act(String device, List<?> actions) {
    post(
        "/actions",
        Map.of("actions", List.of(Map.of("type", device, "id", device, "actions", actions))));
  }

  private void devTools(String command, Map<String, Object> parameters) {
    post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  private JsonNode post(String path, Object body) {
    return send(
        request(path).POST(HttpRequest.BodyPublishers.ofString(JSON.valueToTree(body).toString())));
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(address + path)).timeout(PATIENCE);
  }

  private JsonNode send(HttpRequest.Builder request) {
    try {
      HttpResponse<byte[]> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      JsonNode value = JSON.readTree(response.body()).path("value");
      assertThat(response.statusCode())
          .withFailMessage(value.path("message")::asText)
          .isEqualTo(200);
      return value;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
