package dev.millrace.compiler;

import dev.millrace.compiler.random.RandomSpec;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random specs over random tables. {@code -Dmillrace.seeds=1-100} tries more of them. */
class ModesPropertyTest {
  private static final int VIEWS = 18;

  @TempDir Path folder;

  static LongStream seeds() {
    return Trial.seeds(2);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void batchStreamingAndDuckDbGiveTheSameRows(long seed) {
    RandomSpec spec = RandomSpec.overTables(seed, VIEWS);
    int parallelism = seed % 4 < 2 ? 1 : 2;

    new Trial(spec, "mode: batch", parallelism).assertAgrees(folder.resolve("batch"));
    new Trial(spec, "mode: streaming", parallelism).assertAgrees(folder.resolve("streaming"));
  }
}
