package dev.millrace.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import org.apache.maven.plugin.MojoFailureException;
import org.codehaus.plexus.util.cli.CommandLineUtils;

/** Turns what was typed after a goal such as {@code millrace:run} into the words of a command. */
final class JobOptions {
  private static final String PARAM = "param.";
  private static final char UNDECODABLE = (char) 0xFFFD;

  private JobOptions() {}

  static List<String> ofCommand(
      List<String> command, String pipeline, Properties typed, String more)
      throws MojoFailureException {
    List<String> words = new ArrayList<>(command);
    words.add(pipeline);
    for (String key : new TreeSet<>(typed.stringPropertyNames())) {
      if (key.startsWith(PARAM)) {
        words.add("--param");
        words.add(key.substring(PARAM.length()) + "=" + typed.getProperty(key));
      }
    }
    words.addAll(split("args", more));
    checkDecoded(words);
    return words;
  }

  static void checkDecoded(List<String> words) throws MojoFailureException {
    if (words.stream().anyMatch(word -> word.indexOf(UNDECODABLE) >= 0)) {
      throw new MojoFailureException(
          "Maven could not decode an argument in this locale. Run it with LC_ALL=C.UTF-8");
    }
  }

  static List<String> ofJvm(String typed, Map<String, String> environment)
      throws MojoFailureException {
    List<String> chosen = split("jvmArgs", typed);
    List<String> options = JavaCommand.withCollector("Parallel", chosen, environment);
    if (options.size() > chosen.size()) {
      // As in bin/job. It comes first, so that the user's own wins.
      options.add(0, "-XX:NewRatio=7");
    }
    return options;
  }

  private static List<String> split(String property, String line) throws MojoFailureException {
    try {
      return List.of(CommandLineUtils.translateCommandline(line));
    } catch (Exception e) {
      throw new MojoFailureException("-D" + property + " has a quote that is never closed", e);
    }
  }
}
