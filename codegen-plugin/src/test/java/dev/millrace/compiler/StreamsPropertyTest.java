package dev.millrace.compiler;

import dev.millrace.compiler.random.RandomSpec;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random specs over streams with retractions and late rows. {@code -Dmillrace.seeds=1-100} tries
 * more of them.
 *
 * <p>DuckDB splits the input of each step that waits for the watermark. The rows on time must give
 * the view's result, and the others must be exactly its rejects or its count of dropped rows, so
 * each row is in one of the three and in no other.
 */
class StreamsPropertyTest {
  private static final int VIEWS = 18;

  @TempDir Path folder;

  static LongStream seeds() {
    return Trial.seeds(2);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void mergingUpdatesChangesNoTableAndEveryRowIsAccountedFor(long seed) {
    RandomSpec spec = RandomSpec.overStreams(seed, VIEWS);

    for (String delay : new String[] {"0s", "200ms"}) {
      new Trial(spec, "mode: streaming\nmax-delay: " + delay, 1)
          .assertAgrees(folder.resolve(delay));
    }
  }

  /** The cache is small enough for most state to leave it and come back. */
  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seedsForRocksDb")
  void rocksDbGivesTheSameTables(long seed) {
    new Trial(
            RandomSpec.overStreams(seed, VIEWS),
            "mode: streaming\nflink: {state.backend.type: rocksdb, millrace.state-cache.size: 200kb}",
            1)
        .assertAgrees(folder);
  }

  static LongStream seedsForRocksDb() {
    return Trial.seeds(1);
  }
}
