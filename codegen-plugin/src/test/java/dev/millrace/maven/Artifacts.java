package dev.millrace.maven;

import java.nio.file.Path;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;

/** Dependencies as Maven hands them to a goal. */
final class Artifacts {
  private Artifacts() {}

  static Artifact of(String coordinates) {
    List<String> parts = List.of(coordinates.split(":", -1));
    return new DefaultArtifact(
        parts.get(0),
        parts.get(1),
        parts.get(2),
        "compile",
        "jar",
        "",
        new DefaultArtifactHandler());
  }

  static Artifact of(String coordinates, Path file) {
    Artifact artifact = of(coordinates);
    artifact.setFile(file.toFile());
    return artifact;
  }
}
