package dev.millrace.compiler.expression;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.BareWords;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.MappedText;
import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.compiler.sql.Token;
import dev.millrace.runtime.Functions;
import dev.millrace.runtime.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.commons.lang3.StringUtils;

/** Prepares a spec's SQL for Flink's parser, and puts Flink's objections back at their place. */
public final class SqlSource {
  /** Planning recurses over an expression, and a job must be able to do so when it starts. */
  private static final int MOST_TOKENS = 20_000;

  private SqlSource() {}

  /** Puts reserved words that are names in backticks, and a call in the place of each param. */
  public static MappedText prepare(Text source, Predicate<String> isName, Vocabulary vocabulary) {
    MappedText text = MappedText.of(source);
    List<Token> tokens = Token.split(source.value());
    if (tokens.size() > MOST_TOKENS) {
      throw ProblemKind.TOO_LARGE
          .at(source.location(), "this SQL has more than " + MOST_TOKENS + " words and symbols")
          .abandon();
    }
    List<MappedText.Edit> edits = new ArrayList<>();
    for (Token word : BareWords.naming(tokens, isName)) {
      edits.add(new MappedText.Edit(word.start(), word.end(), SqlNames.quote(word.text())));
    }
    for (Token token : tokens) {
      if (token.kind() == Token.Kind.PARAM) {
        Text reference = source.slice(token.start(), token.end());
        Vocabulary.Declared param = vocabulary.param(reference);
        if (param.secret()) {
          throw ProblemKind.MISPLACED_PARAM
              .at(
                  reference.location(),
                  "the secret '"
                      + param.name()
                      + "' cannot be in an expression, which plans and logs show")
              .hint("use it in 'options' only")
              .abandon();
        }
        edits.add(
            new MappedText.Edit(
                token.start(), token.end(), Functions.nameOfParam(param.name()) + "()"));
      } else if (token.kind() == Token.Kind.STRING) {
        for (Vocabulary.Declared param : vocabulary.params()) {
          if (token.text().contains("${" + param.name() + "}")) {
            throw ProblemKind.MISPLACED_PARAM
                .at(
                    source.locate(token.start(), token.end()),
                    "a param is a value, and is never pasted between quotes")
                .hint(
                    "write ${"
                        + param.name()
                        + "} outside the quotes, and join it to other text with ||")
                .abandon();
          }
        }
      }
    }
    return text.edit(edits);
  }

  public static SqlNode parse(
      MappedText text, Function<String, SqlNode> parser, Collection<String> names) {
    return FlinkErrors.guard(
        () -> parser.apply(text.text()), failure -> syntaxError(text, failure, names));
  }

  /** The problem for a failure of validation. */
  public static Problem invalid(MappedText text, Throwable failure) {
    Location location =
        positionOf(failure)
            .map(position -> text.typed(position).location())
            .orElse(text.source().location());
    String message = FlinkErrors.brief(failure);
    String all = FlinkErrors.all(failure);
    Matcher forms =
        Pattern.compile(
                "(?s)(?:Supported form\\(s\\):|Expected signatures are:)\\s*(.*?)(?:\\n(?:From|At|Invalid|SQL) |\\z)")
            .matcher(all);
    String hint =
        forms.find()
            ? "it takes "
                + forms.group(1).lines().limit(4).map(String::strip).collect(joining(" or "))
            : "";
    Matcher call = Pattern.compile("Invalid function call:\\s*(.*)").matcher(all);
    if (call.find()) {
      return ProblemKind.TYPE_MISMATCH
          .at(location, "cannot call " + call.group(1))
          .hint(hint.isEmpty() ? message : hint);
    }
    boolean isType =
        message.matches(
            "(Cannot apply|Cast function|No match found|Illegal mixing|Values passed).*");
    return (isType ? ProblemKind.TYPE_MISMATCH : ProblemKind.BAD_EXPRESSION)
        .at(location, StringUtils.uncapitalize(message))
        .hint(hint);
  }

  /** Where in the SQL the validator saw the fault. */
  public static Optional<SqlParserPos> positionOf(Throwable failure) {
    return FlinkErrors.cause(failure, CalciteContextException.class)
        .map(
            at ->
                new SqlParserPos(
                    at.getPosLine(), at.getPosColumn(), at.getEndPosLine(), at.getEndPosColumn()));
  }

  private static Problem syntaxError(MappedText text, Throwable failure, Collection<String> names) {
    Optional<SqlParserPos> position =
        FlinkErrors.cause(failure, SqlParseException.class).map(SqlParseException::getPos);
    Text typed = position.map(text::typed).orElse(text.source());
    String all = FlinkErrors.all(failure);
    String whole = text.source().value();
    if (all.contains("Encountered \"<EOF>\"") || all.contains("Encountered: <EOF>")) {
      return ProblemKind.SQL_SYNTAX
          .at(
              text.source().locate(Math.max(0, whole.stripTrailing().length() - 1), whole.length()),
              "the SQL ends too soon")
          .hint(whole.isBlank() ? "empty text is written \"''\"" : "");
    }
    List<String> symbols =
        Token.split(whole).stream()
            .filter(token -> token.kind() == Token.Kind.SYMBOL)
            .map(Token::text)
            .toList();
    String hint = "";
    if (symbols.contains("\"")) {
      hint = "SQL puts text in single quotes, and names in backticks";
    } else if (symbols.contains("'")) {
      hint =
          "a quote is never closed"
              + (text.source()
                      .location()
                      .file()
                      .text()
                      .startsWith(" #", text.source().location().end())
                  ? ": YAML starts a comment at ' #', so put the whole value in double quotes"
                  : "");
    } else if (typed.value().matches("[A-Za-z_]+")
        && SqlNames.needsQuotes(typed.value())
        && !typed.value().equals(typed.value().toUpperCase(Locale.ROOT))
        && Suggestions.nearest(typed.value(), names).isEmpty()) {
      hint = "SQL reserves this word; if it is a name, write " + Sql.quote(typed.value());
    } else if (whole.matches("(?is).*INTERVAL\\s+\\$\\{.*")) {
      hint = "multiply, as in ${days} * INTERVAL '1' DAY, or give the param an INTERVAL type";
    } else if (whole.contains("==")) {
      hint = "SQL compares with a single '='";
    } else if (symbols.contains("&")) {
      hint = "SQL joins conditions with AND";
    } else {
      hint =
          names.stream()
              .filter(name -> name.contains(" ") && whole.contains(name))
              .findFirst()
              .map(name -> "write " + Sql.quote(name) + ", in backticks")
              .or(
                  () ->
                      Suggestions.nearest(typed.value(), names)
                          .filter(name -> !name.equals(typed.value()) && typed.value().length() > 2)
                          .map(name -> "did you mean '" + name + "'?"))
              .orElse("");
    }
    boolean isPlain = all.contains("Encountered") || all.contains("Incorrect syntax");
    return ProblemKind.SQL_SYNTAX
        .at(
            typed.location(),
            isPlain
                ? "this is not valid SQL at '"
                    + StringUtils.abbreviate(typed.value().strip(), 40)
                    + "'"
                : FlinkErrors.brief(failure))
        .hint(hint);
  }
}
