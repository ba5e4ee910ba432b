package dev.millrace.benchmarks.workload;

import dev.millrace.nexmark.NexmarkEvents;
import dev.millrace.sample.tpcds.TpcdsData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.util.FileUtils;

/** The folder of generated data. What is there already is used as it is. */
public record Inputs(Path root) {
  /** Flink's JSON format cannot split a file, so each task gets one, as it would a partition. */
  public static final int PARTS = 2;

  private static final long SEED = 1;
  private static final Pattern TPCDS_FILE = Pattern.compile("/(\\w+)\\.dat'");

  /** Fills a new folder. */
  public interface Filling {
    void fill(Path folder) throws Exception;
  }

  /** The folder with the tables of a workload. */
  public Path of(Workload workload) throws Exception {
    long rows = Math.round(workload.size());
    return switch (workload.query().family()) {
      case TPCDS -> tpcds(workload);
      case SCORES -> made("scores-" + rows, folder -> Scores.writeTo(folder, SEED, rows));
      case FEATURES -> nexmark(rows, PARTS);
      // The other events are few, so a query of those alone needs too many to store their bids.
      case NEXMARK -> nexmark(rows, workload.query().reads("bids") ? PARTS : 0);
    };
  }

  /** The URL of the embedded database that lookup joins read. */
  public String database() throws Exception {
    return derby(
        made(
            "labels",
            folder -> {
              System.setProperty("derby.stream.error.file", folder.resolve("log").toString());
              NexmarkEvents.writeLabels(derby(folder) + ";create=true");
              shutDown(derby(folder));
            }));
  }

  /** Only a whole folder gets its name, so an interrupted run leaves no half of one. */
  public Path made(String name, Filling filling) throws Exception {
    Path folder = root.resolve(name);
    if (!Files.exists(folder)) {
      System.err.println("Generating " + folder);
      Path draft = root.resolve("draft-" + name);
      FileUtils.deleteDirectory(draft.toFile());
      filling.fill(Files.createDirectories(draft));
      Files.move(draft, folder);
    }
    return folder;
  }

  private Path nexmark(long events, int partsOfBids) throws Exception {
    return made(
        "nexmark-" + events + (partsOfBids == 0 ? "-without-bids" : ""),
        folder -> NexmarkEvents.dense(SEED, events).writeTo(folder, partsOfBids));
  }

  private Path tpcds(Workload workload) throws IOException {
    Path folder = root.resolve(workload.size() == 1 ? "tpcds" : "tpcds-" + workload.size());
    List<String> missing =
        TPCDS_FILE
            .matcher(workload.query().script())
            .results()
            .map(file -> file.group(1))
            .filter(table -> !Files.exists(folder.resolve(table + ".dat")))
            .toList();
    if (!missing.isEmpty()) {
      TpcdsData.main(
          new String[] {
            folder.toString(), String.valueOf(workload.size()), String.join(",", missing)
          });
    }
    return folder;
  }

  private static String derby(Path folder) {
    return "jdbc:derby:" + folder.resolve("database");
  }

  /** One process at a time can have the database open. Derby reports success as a failure. */
  private static void shutDown(String url) throws SQLException {
    try {
      DriverManager.getConnection(url + ";shutdown=true").close();
    } catch (SQLException e) {
      if (!"08006".equals(e.getSQLState())) {
        throw e;
      }
    }
  }
}
