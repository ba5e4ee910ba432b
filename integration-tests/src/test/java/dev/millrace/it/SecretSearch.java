package dev.millrace.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.servers.Login;
import dev.millrace.servers.StandaloneFlink;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;

/** Looks for the password of the {@link Login}, in any spelling. */
final class SecretSearch {
  private static final int CONTEXT = 200;
  private static final String OF_CLUSTER =
      "/overview /config /jobs/overview /jobmanager/config /jobmanager/environment /jobmanager/metrics /jobmanager/thread-dump /taskmanagers";
  private static final String OF_TASK_MANAGER = "/ /metrics /thread-dump";
  private static final String OF_JOB =
      "/ /plan /config /exceptions?maxExceptions=1000 /accumulators /metrics /execution-result /jobmanager/config /jobmanager/environment";
  private static final String OF_CHECKPOINTS = "/checkpoints /checkpoints/config";
  private static final String OF_VERTEX =
      "/ /accumulators /metrics /subtasks/0 /subtasktimes /taskmanagers /watermarks";

  private final List<String> findings = new ArrayList<>();

  /** Each place where it was, with the text before it. */
  List<String> findings() {
    return findings;
  }

  void text(String place, String text) {
    int at = text.indexOf(Login.TELLTALE);
    if (at >= 0) {
      findings.add(place + ": " + StringUtils.right(text.substring(0, at), CONTEXT));
    }
  }

  /** What the REST API, and so the web UI, tells of the cluster and of one job. */
  void replies(StandaloneFlink flink, String id) throws IOException, InterruptedException {
    String job = "/jobs/" + id;
    pages(flink, "", OF_CLUSTER);
    pages(flink, job, OF_JOB);
    if (flink.hasPage(job + "/checkpoints")) {
      pages(flink, job, OF_CHECKPOINTS);
    }
    for (String taskManager : flink.get("/taskmanagers").findValuesAsText("id")) {
      pages(flink, "/taskmanagers/" + taskManager, OF_TASK_MANAGER);
    }
    for (String vertex : flink.get(job).get("vertices").findValuesAsText("id")) {
      pages(flink, job + "/vertices/" + vertex, OF_VERTEX);
    }
  }

  /** Every file at or below these paths, and every entry of a jar. A job may be deleting some. */
  void files(Path... paths) throws IOException {
    for (Path path : paths) {
      Files.walkFileTree(
          path.toRealPath(),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              try {
                file(file);
                return FileVisitResult.CONTINUE;
              } catch (IOException e) {
                return visitFileFailed(file, e);
              }
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException {
              return failure instanceof NoSuchFileException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, failure);
            }
          });
    }
  }

  private void file(Path file) throws IOException {
    if (!file.toString().endsWith(".jar")) {
      text(file.toString(), Files.readString(file, ISO_8859_1));
      return;
    }
    try (ZipFile jar = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        text(file + "!" + entry, new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1));
      }
    }
  }

  private void pages(StandaloneFlink flink, String parent, String names)
      throws IOException, InterruptedException {
    for (String name : StringUtils.split(names)) {
      text(parent + name, flink.reply(parent + name));
    }
  }
}
