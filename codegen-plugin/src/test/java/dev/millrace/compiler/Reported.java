package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.report.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The report of a project's files. */
record Reported(Path root, boolean isWritten, String messages) {
  static final String AWKWARD = "订单 汇总";

  static Reported of(Path folder, Map<String, String> files) throws IOException {
    Reported reported = of(folder, files, "");
    assertThat(reported.isWritten()).withFailMessage(reported::messages).isTrue();
    return reported;
  }

  static Reported of(Path folder, Map<String, String> files, String environment)
      throws IOException {
    Build.write(folder, files);
    CompileRequest request = Build.request(folder, true);
    Path root = folder.resolve("report");
    Messages messages = new Messages();
    boolean isWritten = new Site(request, root, "shop", environment).write(messages);
    Files.createDirectories(request.workDirectory());
    messages.write(request);
    return new Reported(
        root, isWritten, Files.readString(request.workDirectory().resolve(CompileRequest.REPORT)));
  }

  /** Specs of the sample project. */
  static Map<String, String> samples(String... names) throws IOException {
    Map<String, String> files = new HashMap<>();
    for (String name : names) {
      Path spec = Example.ROOT.resolve("sample-project/src/main/pipelines/" + name + ".yaml");
      files.put(name + ".yaml", Files.readString(spec));
    }
    return files;
  }

  /** The spec of the pipeline {@link #AWKWARD}. */
  static Map<String, String> awkward() {
    String spec = Fixture.read(Fixture.FOLDER.resolve("report/awkward.txt")).get("awkward.yaml");
    return Map.of("awkward.yaml", spec);
  }

  Path page(String pipeline) {
    return root.resolve(pipeline).resolve("index.html");
  }

  String text(String file) throws IOException {
    return Files.readString(root.resolve(file));
  }

  List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString())
          .toList();
    }
  }
}
