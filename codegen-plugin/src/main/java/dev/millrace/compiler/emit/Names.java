package dev.millrace.compiler.emit;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;

/** Hands out names that are legal Java, and unique within one scope. */
final class Names {
  /** Windows allows no file of these names. */
  private static final String DEVICES = "(?i)con|prn|aux|nul|(com|lpt)[0-9]";

  /**
   * A record cannot have components of these names, and an accessor named yield could not be
   * called.
   */
  private static final String NO_MEMBERS =
      "clone|finalize|getClass|hashCode|notify|notifyAll|toString|wait|yield|serialVersionUID";

  private final Set<String> taken;
  private final String forbidden;

  private Names(Set<String> taken, String forbidden) {
    this.taken = taken;
    this.forbidden = forbidden;
  }

  /** Some file systems ignore letter case. */
  static Names ofFiles() {
    return new Names(new TreeSet<>(String.CASE_INSENSITIVE_ORDER), DEVICES);
  }

  static Names ofMembers(Collection<String> taken) {
    return new Names(new HashSet<>(taken), NO_MEMBERS);
  }

  boolean isTaken(String name) {
    return taken.contains(name);
  }

  String take(String wish) {
    String legal = SourceVersion.isKeyword(wish) || wish.matches(forbidden) ? wish + "_" : wish;
    String name = legal;
    for (int number = 2; !taken.add(name); number++) {
      name = legal + (Character.isLowerCase(legal.charAt(legal.length() - 1)) ? "" : "_") + number;
    }
    return name;
  }

  /** The wish or, if that is taken, the wish with a suffix. */
  String take(String wish, String suffix) {
    return take(isTaken(wish) ? wish + suffix : wish);
  }
}
