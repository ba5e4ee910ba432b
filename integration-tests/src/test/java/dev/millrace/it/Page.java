package dev.millrace.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A Markdown page of the checkout. A comment above a block of code names the file it shows. */
record Page(String name) {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^(?:<!-- (\\S+) -->\n)?```(\\w+)\n(.*?)^```$");

  record Block(String origin, String language, String text) {}

  List<Block> blocks(String language) throws IOException {
    return BLOCK
        .matcher(Files.readString(file()))
        .results()
        .map(match -> new Block(match.group(1), match.group(2), match.group(3)))
        .filter(block -> block.language().equals(language))
        .toList();
  }

  void replace(Block block, String text) throws IOException {
    Files.writeString(file(), Files.readString(file()).replace(block.text(), text));
  }

  private Path file() {
    return Repository.CHECKOUT.resolve(name);
  }
}
