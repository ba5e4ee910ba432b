package dev.millrace.runtime.launcher.local;

import dev.millrace.runtime.launcher.progress.Meters;
import dev.millrace.runtime.launcher.start.Plan;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.runtime.metrics.MetricRegistryConfiguration;
import org.apache.flink.runtime.metrics.MetricRegistryImpl;
import org.apache.flink.runtime.metrics.ReporterSetup;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.Reference;
import org.apache.flink.util.function.FunctionUtils;

/** A Flink inside this process. It starts in the background, while the job is being planned. */
final class EmbeddedFlink implements AutoCloseable {
  private static final int CLOSING_SECONDS = 10;

  private final Configuration settings;
  private final Meters meters = new Meters();
  private final File webFolder;
  private int slots;
  private CompletableFuture<MiniCluster> cluster;

  EmbeddedFlink(Configuration settings) throws IOException {
    // Flink's default is one folder for the whole machine, which only its first user can write to.
    this.webFolder = Files.createTempDirectory("millrace-web-").toFile();
    this.settings = new Configuration(settings).set(WebOptions.TMP_DIR, webFolder.getPath());
    this.slots = Math.max(1, settings.get(CoreOptions.DEFAULT_PARALLELISM));
    this.cluster = start(this.settings, slots, meters);
  }

  Meters meters() {
    return meters;
  }

  /** Waits for the cluster, and starts a larger one if an operator asks for more slots. */
  MiniCluster readyFor(Plan plan) {
    int needed = plan.graph().getMaximumParallelism();
    if (plan.job().pipeline().isStreaming() && needed > slots) {
      stop();
      slots = needed;
      cluster = start(settings, slots, meters);
    }
    return cluster.join();
  }

  /** Removes the temporary files. The job's outcome stands even if that fails. */
  @Override
  public void close() {
    stop();
    FileUtils.deleteDirectoryQuietly(webFolder);
  }

  void stop() {
    cluster
        .thenCompose(MiniCluster::closeAsync)
        .orTimeout(CLOSING_SECONDS, TimeUnit.SECONDS)
        .exceptionally(failure -> null)
        .join();
  }

  /** A job's folder has this on the class path. Elsewhere Flink unpacks it, at every start. */
  private static RpcSystem rpcSystem(Configuration settings) {
    return ServiceLoader.load(RpcSystem.class)
        .findFirst()
        .orElseGet(() -> RpcSystem.load(settings));
  }

  private static CompletableFuture<MiniCluster> start(
      Configuration settings, int slots, Meters meters) {
    MiniClusterConfiguration configuration =
        new MiniClusterConfiguration.Builder()
            .setConfiguration(LocalSettings.withMemory(settings, slots))
            .setNumSlotsPerTaskManager(slots)
            .setCommonBindAddress(LocalSettings.LOOPBACK)
            .withRandomPorts()
            .build();
    return CompletableFuture.supplyAsync(
        FunctionUtils.uncheckedSupplier(
            () -> {
              MiniCluster started = new MeteredCluster(configuration, meters);
              started.start();
              return started;
            }),
        work -> new Thread(work, "millrace-start-flink").start());
  }

  /**
   * Reports to the launcher alone: a reporter that a spec names for its cluster may open a port.
   */
  private static final class MeteredCluster extends MiniCluster {
    private final Meters meters;

    MeteredCluster(MiniClusterConfiguration configuration, Meters meters) {
      super(configuration, () -> Reference.owned(rpcSystem(configuration.getConfiguration())));
      this.meters = meters;
    }

    @Override
    protected MetricRegistryImpl createMetricRegistry(Configuration settings, long largestMessage) {
      ReporterSetup reporter =
          new ReporterSetup(
              "millrace", new MetricConfig(), meters, (metric, name, scope) -> true, Map.of());
      return new MetricRegistryImpl(
          MetricRegistryConfiguration.fromConfiguration(settings, largestMessage),
          List.of(reporter));
    }
  }
}
