package dev.millrace.runtime.upgrade;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.runtime.util.EnvironmentInformation;

/** A version of Flink without its last part, such as "2.2". Jobs and their state fit within one. */
public final class FlinkRelease {
  private static final Pattern RELEASE = Pattern.compile("\\d+\\.\\d+");

  private FlinkRelease() {}

  /** That of the Flink in this process. */
  public static String current() {
    return of(EnvironmentInformation.getVersion());
  }

  public static String of(String version) {
    Matcher release = RELEASE.matcher(version);
    return release.lookingAt() ? release.group() : version;
  }
}
