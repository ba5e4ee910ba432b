package dev.millrace.compiler.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.Map;

/** A Java expression whose names are settled, and the way that it is broken into lines. */
sealed interface Layout {
  /** The width of something that cannot be on one line. */
  int BROKEN = 1_000_000;

  /** Its length on one line. */
  int width();

  /** A name or a literal. */
  record Word(CodeBlock code, int width) implements Layout {
    static Word of(String text) {
      return new Word(CodeBlock.of("$L", text), text.length());
    }

    /** Text with the name of a type in it. */
    static Word of(String before, ClassName type, String after) {
      return new Word(
          CodeBlock.of("$L$T$L", before, type, after),
          (before + String.join(".", type.simpleNames()) + after).length());
    }
  }

  /** A text block. */
  record Block(List<String> lines) implements Layout {
    @Override
    public int width() {
      return BROKEN;
    }
  }

  /** A name with arguments in parentheses. */
  record Invocation(Word name, List<Layout> arguments, int width) implements Layout {
    Invocation(Word name, List<Layout> arguments) {
      this(name, arguments, name.width() + 2 + joined(arguments, 2));
    }
  }

  /** Calls one after another, whose names start with a dot. */
  record Chain(Layout head, List<Invocation> calls, int width) implements Layout {
    Chain(Layout head, List<Invocation> calls) {
      this(head, calls, head.width() + joined(calls, 0));
    }
  }

  /** Strings with a plus between them. */
  record Sum(List<Layout> parts) implements Layout {
    @Override
    public int width() {
      return joined(parts, 3);
    }
  }

  /** A switch expression, with each case under the text before its arrow. */
  record Switch(Layout selector, Map<String, Layout> cases) implements Layout {
    @Override
    public int width() {
      return BROKEN;
    }
  }

  static int joined(List<? extends Layout> parts, int gap) {
    return (int)
        Math.min(
            BROKEN,
            parts.stream().mapToLong(Layout::width).sum()
                + (long) gap * Math.max(0, parts.size() - 1));
  }
}
