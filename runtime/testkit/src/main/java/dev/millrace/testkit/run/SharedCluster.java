package dev.millrace.testkit.run;

import dev.millrace.runtime.launcher.local.LocalSettings;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.NettyShuffleEnvironmentOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.taskexecutor.TaskManagerServices;
import org.apache.flink.runtime.testutils.MiniClusterResource;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.util.function.FunctionUtils;

/** The one Flink of this JVM. It starts while the first test is planned, and ends with the JVM. */
final class SharedCluster {
  private static final int SLOTS = 4;

  private static final CompletableFuture<MiniCluster> CLUSTER =
      CompletableFuture.supplyAsync(
          FunctionUtils.uncheckedSupplier(SharedCluster::start),
          work -> {
            Thread thread = new Thread(work, "millrace-start-flink");
            thread.setContextClassLoader(MiniCluster.class.getClassLoader());
            thread.setDaemon(true);
            thread.start();
          });

  private SharedCluster() {}

  static CompletableFuture<MiniCluster> get() {
    return CLUSTER;
  }

  private static MiniCluster start() throws Exception {
    Configuration settings = LocalSettings.fixed();
    // Sorts and hash tables take this page by page.
    settings.set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(SLOTS * 128L));
    settings.set(TaskManagerOptions.NETWORK_MEMORY_MAX, MemorySize.ofMebiBytes(64));
    // The defaults are for many tasks, and are allocated at once.
    settings.set(TaskManagerOptions.NETWORK_BATCH_SHUFFLE_READ_MEMORY, MemorySize.ofMebiBytes(8));
    settings.set(NettyShuffleEnvironmentOptions.NETWORK_SORT_SHUFFLE_MIN_BUFFERS, 16);
    settings.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    MiniClusterResource resource =
        new MiniClusterResource(
            new MiniClusterResourceConfiguration.Builder()
                .setConfiguration(settings)
                .setNumberSlotsPerTaskManager(SLOTS)
                .build());
    resource.before();
    Runtime.getRuntime().addShutdownHook(new Thread(resource::after));
    keepCompiledCode(resource.getMiniCluster());
    return resource.getMiniCluster();
  }

  /**
   * Flink 2.2.1 gives the tasks of each job a new class loader, and so compiles their generated
   * code again, which is a quarter of a test's work. Its job manager uses the system's loader for a
   * job without jars, but no setting makes its task manager do so.
   */
  private static void keepCompiledCode(MiniCluster cluster) throws IllegalAccessException {
    if (ClassLoader.getSystemClassLoader().equals(MiniCluster.class.getClassLoader())) {
      for (Object tasks : (List<?>) FieldUtils.readField(cluster, "taskManagers", true)) {
        TaskManagerServices services =
            (TaskManagerServices) FieldUtils.readField(tasks, "taskExecutorServices", true);
        FieldUtils.writeField(
            services.getLibraryCacheManager(), "wrapsSystemClassLoader", true, true);
      }
    }
  }
}
