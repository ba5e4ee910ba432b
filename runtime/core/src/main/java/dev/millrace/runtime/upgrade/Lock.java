package dev.millrace.runtime.upgrade;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.Arguments;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonInclude;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonSetter;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.Nulls;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonProcessingException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.PropertyNamingStrategies;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.yaml.util.StringQuotingChecker;

/**
 * Inventories as text: the lock file of a pipeline, and what each snapshot of a job says of itself.
 *
 * @param environments those in which the job differs
 * @param alike the other environments
 */
public record Lock(Inventory job, SortedMap<String, Inventory> environments, List<String> alike) {
  private static final Pattern FORMAT = Pattern.compile("(?m)^format: (\\d{1,9})$");
  private static final Pattern CONFLICT = Pattern.compile("(?m)^(<{7}|={7}|>{7})( |$)");
  private static final Pattern CHECKSUM = Pattern.compile("(?m)^checksum: (\\w+)$");

  /** Values are always in quotes, since Jackson does not keep all line separators without. */
  private static final ObjectMapper YAML =
      YAMLMapper.builder(YAMLFactory.builder().stringQuotingChecker(new UnlessAWord()).build())
          .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
          .disable(YAMLGenerator.Feature.SPLIT_LINES, YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
          .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
          .serializationInclusion(JsonInclude.Include.NON_EMPTY)
          .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
          .withConfigOverride(
              Owner.class, owner -> owner.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL)))
          .withConfigOverride(
              Inventory.class, job -> job.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL)))
          .build();

  private static final class UnlessAWord extends StringQuotingChecker.Default {
    private static final long serialVersionUID = 1L;

    @Override
    public boolean needToQuoteName(String name) {
      return !name.matches("[\\p{L}\\p{N}_-]+") || super.needToQuoteName(name);
    }
  }

  /** Says why a text is not a lock that this Millrace can read. */
  public static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;

    private final int offset;

    Unreadable(String reason, int offset) {
      super(reason);
      this.offset = offset;
    }

    /** Where in the text. */
    public int offset() {
      return offset;
    }
  }

  public static Lock of(Inventory job) {
    return new Lock(job, new TreeMap<>(), List.of());
  }

  /** Takes the job in each environment, and under the empty name in none. */
  public static Lock of(Map<String, Inventory> byEnvironment) {
    Inventory job = requireNonNull(byEnvironment.get(Arguments.NO_ENVIRONMENT));
    SortedMap<String, Inventory> differing = new TreeMap<>(byEnvironment);
    differing.values().removeIf(job::equals);
    return new Lock(
        job,
        differing,
        byEnvironment.keySet().stream()
            .filter(name -> !name.isEmpty() && !differing.containsKey(name))
            .sorted()
            .toList());
  }

  /** The job without an environment, and then in each. */
  public SortedMap<String, Inventory> byEnvironment() {
    SortedMap<String, Inventory> all = new TreeMap<>(environments);
    all.put(Arguments.NO_ENVIRONMENT, job);
    alike.forEach(name -> all.put(name, job));
    return all;
  }

  /** Reads a text whose lines end in line feeds. */
  public static Lock parse(String text) throws Unreadable {
    Matcher conflict = CONFLICT.matcher(text);
    if (conflict.find()) {
      throw new Unreadable("holds a merge conflict", conflict.start());
    }
    Matcher format = FORMAT.matcher(text);
    if (!format.find()) {
      throw new Unreadable("is damaged: it names no format", 0);
    }
    if (Integer.parseInt(format.group(1)) > Inventory.FORMAT) {
      throw new Unreadable(
          "was written by a newer Millrace, in format %s; this one reads up to format %s"
              .formatted(format.group(1), Inventory.FORMAT),
          format.start());
    }
    Matcher checksum = CHECKSUM.matcher(text);
    if (!checksum.find(format.end())) {
      throw new Unreadable("is damaged: its end is missing", format.start());
    }
    String body = text.substring(format.end() + 1, checksum.start());
    if (!checksum.group(1).equals(Digest.of(body))) {
      throw new Unreadable("is damaged: it was changed after it was written", checksum.start());
    }
    try {
      return YAML.readValue(body, Lock.class);
    } catch (JsonProcessingException e) {
      throw new Unreadable("is damaged: " + e.getOriginalMessage(), format.start());
    }
  }

  /** A piece that went missing would pass for new state, hence the checksum. */
  public String text() {
    try {
      String body = YAML.writeValueAsString(this);
      return "format: " + Inventory.FORMAT + "\n" + body + "checksum: " + Digest.of(body) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
