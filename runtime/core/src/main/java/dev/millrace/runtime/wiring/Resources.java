package dev.millrace.runtime.wiring;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.MapperFeature;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.json.JsonMapper;

/** Records as JSON files that the build puts beside a generated class. */
public final class Resources {
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(MapperFeature.REQUIRE_SETTERS_FOR_GETTERS).build();

  private Resources() {}

  public static String text(Record value) {
    try {
      return JSON.writeValueAsString(value) + "\n";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static <T> T read(Path file, Class<T> type) throws IOException {
    return JSON.readValue(Files.readAllBytes(file), type);
  }

  public static boolean exists(Class<?> generated, String suffix) {
    return generated.getResource(generated.getSimpleName() + suffix) != null;
  }

  public static <T> T read(Class<?> generated, String suffix, Class<T> type) {
    String name = generated.getSimpleName() + suffix;
    try (InputStream in = generated.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(
            name + " is not beside its class; run 'mvn test-compile', and reload the project");
      }
      return JSON.readValue(in, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
