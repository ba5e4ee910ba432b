package dev.millrace.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A PostgreSQL server on loopback, from the installation that {@code pg_config} belongs to. */
public final class Postgres {
  /** The server refuses to run as root. */
  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  private final int port = Programs.freePort();
  private final Path folder;
  private final Path programs;

  public Postgres(Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    Path log = folder.resolve("commands.log");
    Programs.run(List.of("pg_config", "--bindir"), log);
    programs = Path.of(Programs.read(log).strip());
    Files.writeString(folder.resolve("password"), Login.PASSWORD);
    if (IS_ROOT) {
      Programs.run(List.of("chown", "-R", "nobody", folder.toString()), log);
    }
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        Login.USER,
        "--pwfile=password",
        "-A",
        "scram-sha-256",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    start();
  }

  /** Starts the server again after {@link #stop}. */
  public void start() throws IOException, InterruptedException {
    String options = "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=off";
    run("pg_ctl", "start", "-D", "data", "-l", "server.log", "-o", options);
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url(), Login.USER, Login.PASSWORD);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** A table's rows in order, each as {@code (a,b)}. */
  public List<String> rows(String table) {
    try (Connection connection = DriverManager.getConnection(url(), Login.USER, Login.PASSWORD);
        Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery("SELECT t::text FROM " + table + " t ORDER BY t")) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(result.getString(1));
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Ends the server as a crash would. */
  public void stop() throws IOException, InterruptedException {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
    }
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Programs.run(command, folder.resolve("commands.log"));
  }
}
