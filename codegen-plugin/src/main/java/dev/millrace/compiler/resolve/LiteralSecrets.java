package dev.millrace.compiler.resolve;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Named;
import java.util.regex.Pattern;

/** Keeps passwords out of specs, which are kept in git and compiled into the job's jar. */
public final class LiteralSecrets {
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i)(.*[._-])?(password|passwd|secret|secret[._-]?key|api[._-]?key|token|basic[.-]auth\\.user[.-]info)");

  /** A password in a URL or a JAAS string, unless a param stands in its place. */
  private static final Pattern INSIDE =
      Pattern.compile(
          "(?i)password\\s*=\\s*+[\"']?+(?!\\$\\{)[^\\s;&\"']|://[^/:@\\s]*:(?!\\$\\{)[^/@\\s]+@");

  private LiteralSecrets() {}

  /** Whether the name of an option or a param says that its value is a secret. */
  public static boolean isSecret(String key) {
    return SECRET_KEY.matcher(key).matches();
  }

  /**
   * Gives up if the option holds a password.
   *
   * @param exposed the option's text, or nothing if a secret param is all or part of it
   */
  static void check(Named option, String exposed, String advice) {
    if ((isSecret(option.name().value()) && !exposed.isEmpty())
        || INSIDE.matcher(option.value().value()).find()) {
      throw ProblemKind.LITERAL_SECRET
          .at(
              option.name().location(),
              "'" + option.name() + "' would put a secret into git and into the job's jar")
          .hint(advice)
          .abandon();
    }
  }
}
