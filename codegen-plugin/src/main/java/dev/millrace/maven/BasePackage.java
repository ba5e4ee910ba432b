package dev.millrace.maven;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import javax.lang.model.SourceVersion;
import org.apache.maven.plugin.MojoFailureException;

/** The Java package that holds a project's pipelines. */
final class BasePackage {
  private BasePackage() {}

  /** Mends the group's parts as the Java Language Specification suggests in section 6.1. */
  static String ofGroup(String groupId) {
    return Arrays.stream((groupId + ".pipelines").toLowerCase(Locale.ROOT).split("\\."))
        .filter(part -> !part.isEmpty())
        .map(part -> part.replaceAll("[^a-z0-9_]", "_"))
        .map(part -> Character.isDigit(part.charAt(0)) ? "_" + part : part)
        .map(part -> SourceVersion.isKeyword(part) ? part + "_" : part)
        .collect(joining("."));
  }

  static String checked(String name) throws MojoFailureException {
    if (!SourceVersion.isName(name)) {
      throw new MojoFailureException(
          "The basePackage '%s' is not a Java package name, such as com.example.pipelines"
              .formatted(name));
    }
    return name;
  }
}
