package dev.millrace.runtime.launcher.local;

import dev.millrace.runtime.UsageException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.util.EnvironmentInformation;

/** Flink's web pages. They are a jar of their own, which Flink serves if it finds it. */
final class WebUi {
  private static final String FLINKS_USUAL_PORT_OR_NEXT = "8081-8180";

  private WebUi() {}

  static void enable(Configuration host) {
    if (WebUi.class.getClassLoader().getResource("web/index.html") == null) {
      throw new UsageException(
          "--ui needs Flink's web pages; add the dependency org.apache.flink:flink-runtime-web:"
              + EnvironmentInformation.getVersion());
    }
    host.set(RestOptions.BIND_PORT, FLINKS_USUAL_PORT_OR_NEXT);
  }
}
