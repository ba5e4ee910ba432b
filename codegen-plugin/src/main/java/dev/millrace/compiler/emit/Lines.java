package dev.millrace.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.function.Consumer;

/** Breaks Java into lines of up to 100 characters, much as google-java-format would. */
final class Lines {
  private static final int WIDTH = 100;
  private static final int CONTINUATION = 4;

  private final CodeBlock.Builder out = CodeBlock.builder();
  private final int limit;
  private int column;

  /**
   * Starts at the beginning of a line.
   *
   * @param margin the indentation that JavaPoet puts before every line
   */
  Lines(int margin) {
    this.limit = WIDTH - margin;
  }

  CodeBlock build() {
    return out.build();
  }

  /** A whole statement: what comes before the value, if anything, then the value. */
  void statement(Layout.Word start, Layout value) {
    word(start);
    if (start.code().toString().endsWith("=")) {
      after(value, 0);
    } else {
      write(value, 0, 1);
    }
    text(";");
    newLine(0);
  }

  /** The value after an equals sign or an arrow, on the same line if it fits there. */
  private void after(Layout value, int indent) {
    if (fits(value.width() + 2)) {
      text(" ");
      write(value, indent, 1);
    } else {
      newLine(indent + CONTINUATION);
      write(value, indent + CONTINUATION, 1);
    }
  }

  /** The initializer of a field whose declaration is this wide, up to its equals sign. */
  static CodeBlock initializer(int declaration, Layout value) {
    Lines lines = new Lines(2);
    // JavaPoet puts a space after the equals sign.
    lines.column = declaration + 1;
    boolean fits = lines.fits(value.width() + 1);
    if (!fits) {
      lines.newLine(CONTINUATION);
    }
    lines.write(value, fits ? 0 : CONTINUATION, 1);
    return lines.build();
  }

  /**
   * Writes an expression.
   *
   * @param indent of the line that it starts on
   * @param tail how many characters must follow it on its last line
   */
  private void write(Layout layout, int indent, int tail) {
    if (layout instanceof Layout.Word word) {
      word(word);
    } else if (layout instanceof Layout.Block block) {
      separated(block.lines(), () -> newLine(indent), this::text);
    } else if (layout instanceof Layout.Invocation call) {
      invocation(call, indent, tail);
    } else if (layout instanceof Layout.Chain chain) {
      chain(chain, indent, tail);
    } else if (layout instanceof Layout.Sum sum) {
      boolean fits = fits(sum.width() + tail);
      separated(
          sum.parts(),
          () -> {
            gap(fits, indent + CONTINUATION);
            text("+ ");
          },
          part -> write(part, indent + CONTINUATION, tail));
    } else {
      choice((Layout.Switch) layout, indent);
    }
  }

  private void invocation(Layout.Invocation call, int indent, int tail) {
    boolean fits = fits(call.width() + tail);
    int inner = indent + CONTINUATION;
    word(call.name());
    text("(");
    if (!fits && !call.arguments().isEmpty()) {
      newLine(inner);
    }
    boolean oneLine = fits || fits(Layout.joined(call.arguments(), 2) + 1 + tail);
    separated(
        call.arguments(),
        () -> {
          text(",");
          gap(oneLine, inner);
        },
        argument -> write(argument, inner, oneLine ? 0 : 1 + tail));
    text(")");
  }

  private void chain(Layout.Chain chain, int indent, int tail) {
    List<Layout.Invocation> calls = chain.calls();
    // A variable keeps an accessor, or its only call, on its own line.
    int attached =
        fits(chain.width() + tail)
            ? calls.size()
            : chain.head() instanceof Layout.Word
                    && (calls.size() == 1 || calls.get(0).arguments().isEmpty())
                ? 1
                : 0;
    write(
        chain.head(),
        indent + (attached == 0 && chain.head().width() > limit - column ? CONTINUATION : 0),
        0);
    for (int index = 0; index < calls.size(); index++) {
      if (index >= attached) {
        newLine(indent + CONTINUATION);
      }
      invocation(
          calls.get(index),
          index < attached ? indent : indent + CONTINUATION,
          index == calls.size() - 1 ? tail : 0);
    }
  }

  private void choice(Layout.Switch choice, int indent) {
    text("switch (");
    write(choice.selector(), indent, 3);
    text(") {");
    choice
        .cases()
        .forEach(
            (label, value) -> {
              newLine(indent + 2);
              text(label + " ->");
              after(value, indent + 2);
              text(";");
            });
    newLine(indent);
    text("}");
  }

  private static <T> void separated(List<T> items, Runnable between, Consumer<T> each) {
    for (int index = 0; index < items.size(); index++) {
      if (index > 0) {
        between.run();
      }
      each.accept(items.get(index));
    }
  }

  private boolean fits(int width) {
    return column + width <= limit;
  }

  private void gap(boolean isSpace, int indent) {
    if (isSpace) {
      text(" ");
    } else {
      newLine(indent);
    }
  }

  private void newLine(int indent) {
    out.add("\n$L", " ".repeat(indent));
    column = indent;
  }

  private void text(String text) {
    word(Layout.Word.of(text));
  }

  private void word(Layout.Word word) {
    out.add(word.code());
    column += word.width();
  }
}
