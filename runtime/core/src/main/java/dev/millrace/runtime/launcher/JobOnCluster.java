package dev.millrace.runtime.launcher;

import dev.millrace.runtime.launcher.cluster.Cluster;
import java.net.URL;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands take that act on a job that has been submitted. */
final class JobOnCluster {
  static final String URL = "The address of the cluster's web UI.";

  @Parameters(paramLabel = "NAME", description = "The job, which is named after its pipeline.")
  String name = "";

  @Option(names = "--cluster", paramLabel = "URL", required = true, description = URL)
  String url = "";

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A setting of Flink's REST client.")
  Map<String, String> settings = new LinkedHashMap<>();

  Cluster connect() throws Exception {
    return Cluster.connect(url, Configuration.fromMap(settings));
  }
}
