package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.Original;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.TextFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.factories.FactoryUtil;

/**
 * One of Millrace's formats, with the options that are known so far.
 *
 * @param options by their keys without the format's name
 */
record Format(TextFormat text, Map<String, String> options) {
  /** With the options that the user gave, which are checked. */
  static Format of(TextFormat text, Original original) {
    Format format = new Format(text, Map.of());
    String prefix = format.name() + ".";
    List<String> known = text.options().stream().map(option -> prefix + option.key()).toList();
    for (Map.Entry<String, String> option : original.options().entrySet()) {
      if (!known.contains(option.getKey())) {
        throw ProblemKind.UNKNOWN_OPTION
            .at(original.start(), "%s has no option '%s'".formatted(format.name(), option.getKey()))
            .hint(Suggestions.hint(option.getKey(), known))
            .abandon();
      }
      format = format.with(option.getKey().substring(prefix.length()), option.getValue());
    }
    try {
      format.reader();
    } catch (ValidationException | IllegalArgumentException e) {
      throw ProblemKind.BAD_OPTION.at(original.start(), String.valueOf(e.getMessage())).abandon();
    }
    return format;
  }

  String name() {
    return text.identifier().substring(TextFormat.IDENTIFIER_PREFIX.length());
  }

  Optional<String> option(String key) {
    return Optional.ofNullable(options.get(key));
  }

  /** Adds an option, unless it has a value already. */
  Format with(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(options);
    more.putIfAbsent(key, value);
    return new Format(text, more);
  }

  /** An option's key as a spec has it. */
  String key(String option) {
    return name() + "." + option;
  }

  /** The options as a spec has them. */
  Map<String, String> prefixed() {
    Map<String, String> all = new LinkedHashMap<>();
    options.forEach((key, value) -> all.put(key(key), value));
    return all;
  }

  /** A format asks its table only for a name, a time zone and types that it must refuse. */
  RecordFormat reader() {
    CatalogTable table = CatalogTable.newBuilder().schema(Schema.newBuilder().build()).build();
    return text.reader(
        new FactoryUtil.DefaultDynamicTableContext(
            ObjectIdentifier.of("import", "import", "import"),
            new ResolvedCatalogTable(table, ResolvedSchema.of()),
            Map.of(),
            new Configuration(),
            Format.class.getClassLoader(),
            true),
        Configuration.fromMap(options));
  }
}
