package dev.millrace.maven;

import java.util.List;
import java.util.Set;
import org.apache.maven.artifact.Artifact;

/** The libraries that every Flink cluster has, and that a job's jar must therefore leave out. */
final class FlinkDistribution {
  private static final String GROUP = "org.apache.flink:";

  /** The modules behind the jars in the {@code lib} folder of Flink 2.2. */
  private static final Set<String> MODULES =
      Set.of(
          "flink-annotations",
          "flink-cep",
          "flink-clients",
          "flink-connector-base",
          "flink-connector-datagen",
          "flink-connector-files",
          "flink-core",
          "flink-core-api",
          "flink-csv",
          "flink-datastream",
          "flink-datastream-api",
          "flink-file-sink-common",
          "flink-hadoop-fs",
          "flink-json",
          "flink-metrics-core",
          "flink-rpc-akka-loader",
          "flink-rpc-core",
          "flink-runtime",
          "flink-runtime-web",
          "flink-statebackend-changelog",
          "flink-statebackend-common",
          "flink-statebackend-forst",
          "flink-statebackend-rocksdb",
          "flink-streaming-java",
          "flink-table-api-bridge-base",
          "flink-table-api-java",
          "flink-table-api-java-bridge",
          "flink-table-api-java-uber",
          "flink-table-common",
          "flink-table-planner-loader",
          "flink-table-planner_2.12",
          "flink-table-runtime");

  /** A second logging back end would fight with the cluster's. */
  private static final List<String> LOGGING =
      List.of(
          "org.slf4j:slf4j-api",
          "org.slf4j:slf4j-jdk14",
          "org.slf4j:slf4j-log4j12",
          "org.slf4j:slf4j-nop",
          "org.slf4j:slf4j-reload4j",
          "org.slf4j:slf4j-simple",
          "org.apache.logging.log4j:log4j-1.2-api",
          "org.apache.logging.log4j:log4j-api",
          "org.apache.logging.log4j:log4j-core",
          "org.apache.logging.log4j:log4j-slf4j-impl",
          "org.apache.logging.log4j:log4j-slf4j2-impl",
          "ch.qos.logback:logback-classic");

  private FlinkDistribution() {}

  static String key(Artifact artifact) {
    return artifact.getGroupId() + ":" + artifact.getArtifactId();
  }

  /** Connectors and shaded libraries share Flink's group, but have versions of their own. */
  static boolean isVersionedWithFlink(String key) {
    return key.startsWith(GROUP) && MODULES.contains(key.substring(GROUP.length()));
  }

  static boolean provides(String key) {
    return isVersionedWithFlink(key) || LOGGING.contains(key);
  }
}
