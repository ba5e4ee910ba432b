package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What users have stored stays readable. Each folder in {@code fixtures/saved} has a spec with
 * every kind of state, and the lock file and savepoint that one version of Millrace made of it.
 * They are never rewritten: a new format gets a new folder, which this test fills if it has only
 * its spec.
 */
class SavedStateTest {
  /** The savepoints name the files that they have read, so those are always in one place. */
  private static final Path DATA = Path.of("/tmp/millrace-saved-state");

  @TempDir Path folder;

  static List<Path> versions() throws IOException {
    try (Stream<Path> folders = Files.list(Fixture.FOLDER.resolve("saved"))) {
      return folders.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("versions")
  void opensWholeAndGoesOnAsIfNeverStopped(Path saved) throws Exception {
    String spec = Release.withSources(Files.readString(saved.resolve("spec.yaml")));
    Path lock = saved.resolve("spec.lock");
    if (!Files.exists(lock)) {
      FileUtils.deleteDirectory(DATA.toFile());
      Release release = Release.run(folder.resolve("first"), DATA, spec, Map.of());
      Files.copy(
          Path.of(URI.create(release.savepoint())).resolve("_metadata"),
          saved.resolve("_metadata"));
      Files.writeString(lock, release.lock());
    }

    Release.Upgrade upgrade =
        Release.saved(
                folder, DATA, Files.readString(lock), saved.toAbsolutePath().toUri().toString())
            .upgradeTo(spec, Map.of());

    assertThat(upgrade.comparison().news()).isEmpty();
    assertThat(upgrade.comparison().changes()).hasSizeGreaterThan(20);
    assertThat(upgrade.differing()).isEmpty();
  }
}
