package dev.millrace.compiler.diagram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** The style sheets and scripts in the plugin's jar. */
public final class Assets {
  private Assets() {}

  public static String text(Class<?> beside, String name) {
    try {
      return IOUtils.toString(requireNonNull(beside.getResource(name), name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
