package dev.millrace.benchmarks.workload;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** The scores of 10,000 players as JSON lines. A name comes in either letter case. */
final class Scores {
  private static final int PLAYERS = 10_000;

  private Scores() {}

  static void writeTo(Path folder, long seed, long rows) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    Path table = Files.createDirectories(folder.resolve("scores.json"));
    for (int part = 0; part < Inputs.PARTS; part++) {
      try (Writer out = Files.newBufferedWriter(table.resolve("part-" + part + ".json"))) {
        for (long id = part; id < rows; id += Inputs.PARTS) {
          out.write("{\"id\": " + id);
          out.write(", \"name\": \"" + (random.nextBoolean() ? "Player" : "player"));
          out.write(random.nextInt(PLAYERS) + "\", \"score\": " + random.nextInt(101));
          out.write(", \"game\": \"game-" + random.nextInt(50));
          out.write("\", \"session\": \"" + Long.toHexString(random.nextLong()) + "\"}\n");
        }
      }
    }
  }
}
