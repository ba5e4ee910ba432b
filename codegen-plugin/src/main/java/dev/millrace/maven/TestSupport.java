package dev.millrace.maven;

import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;

/** Refuses a project in which generated tests would not compile, or would never be run. */
final class TestSupport {
  private static final String TESTKIT = "dev.millrace:millrace-testkit";
  private static final ComparableVersion FIRST_WITH_JUPITER = new ComparableVersion("2.22.0");

  private TestSupport() {}

  static Artifact testkit(MavenProject project, String pluginVersion) throws MojoFailureException {
    return project.getArtifacts().stream()
        .filter(
            artifact ->
                FlinkDistribution.key(artifact).equals(TESTKIT)
                    && artifact.getBaseVersion().equals(pluginVersion))
        .findFirst()
        .orElseThrow(
            () ->
                new MojoFailureException(
                    """
                    Generated tests need millrace-testkit in the plugin's version. Put in the POM's <dependencies>:
                      <dependency>
                        <groupId>dev.millrace</groupId>
                        <artifactId>millrace-testkit</artifactId>
                        <version>%s</version>
                        <scope>test</scope>
                      </dependency>
                    """
                        .formatted(pluginVersion)));
  }

  /** The one that Maven 3.8 takes by default finds no JUnit 5 test, and lets the build pass. */
  static void checkSurefire(MavenProject project) throws MojoFailureException {
    Plugin surefire = project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
    String version = surefire == null ? null : surefire.getVersion();
    if (version != null && new ComparableVersion(version).compareTo(FIRST_WITH_JUPITER) < 0) {
      throw new MojoFailureException(
          """
          Surefire %s would pass over the generated tests. Put in the POM's <plugins>:
            <plugin>
              <artifactId>maven-surefire-plugin</artifactId>
              <version>3.5.4</version>
            </plugin>
          """
              .formatted(version));
    }
  }
}
