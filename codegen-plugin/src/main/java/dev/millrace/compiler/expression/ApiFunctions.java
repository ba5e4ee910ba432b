package dev.millrace.compiler.expression;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The SQL operators that have a Table API call which becomes the very same operator again. Any
 * other stays SQL text.
 */
final class ApiFunctions {
  static final Map<String, String> COMPARISONS =
      table(
          "=:isEqual <>:isNotEqual !=:isNotEqual >:isGreater >=:isGreaterOrEqual <:isLess <=:isLessOrEqual");

  /** Called on the first operand, with the others as arguments. */
  static final Map<String, String> METHODS =
      table(
          "+:plus -:minus *:times /:dividedBy %:mod MOD:mod ||:concat ITEM:at LIKE:like SIMILAR_TO:similar"
              + " IS_NULL:isNull IS_NOT_NULL:isNotNull IS_TRUE:isTrue IS_NOT_TRUE:isNotTrue IS_FALSE:isFalse IS_NOT_FALSE:isNotFalse"
              + " UPPER:upperCase LOWER:lowerCase INITCAP:initCap CHAR_LENGTH:charLength CHARACTER_LENGTH:charLength"
              + " SUBSTRING:substring SUBSTR:substr REPLACE:replace REVERSE:reverse REPEAT:repeat LPAD:lpad RPAD:rpad LEFT:left RIGHT:right"
              + " REGEXP:regexp REGEXP_REPLACE:regexpReplace REGEXP_EXTRACT:regexpExtract SPLIT_INDEX:splitIndex PARSE_URL:parseUrl"
              + " MD5:md5 SHA1:sha1 SHA256:sha256 TO_BASE64:toBase64 FROM_BASE64:fromBase64 IFNULL:ifNull CARDINALITY:cardinality"
              + " ABS:abs ROUND:round FLOOR:floor CEIL:ceil POWER:power SQRT:sqrt EXP:exp LN:ln LOG10:log10 SIGN:sign");

  /** Static methods of Flink's {@code Expressions}, with the operands as arguments. */
  static final Map<String, String> FUNCTIONS =
      table(
          "NOT:not COALESCE:coalesce CONCAT:concat CONCAT_WS:concatWs DATE_FORMAT:dateFormat TO_DATE:toDate TO_TIMESTAMP:toTimestamp"
              + " TO_TIMESTAMP_LTZ:toTimestampLtz FROM_UNIXTIME:fromUnixtime ARRAY:array MAP:map");

  /** Called on the only operand. */
  static final Map<String, String> AGGREGATES =
      table(
          "SUM:sum MIN:min MAX:max AVG:avg COUNT:count FIRST_VALUE:firstValue LAST_VALUE:lastValue COLLECT:collect"
              + " STDDEV_POP:stddevPop STDDEV_SAMP:stddevSamp VAR_POP:varPop VAR_SAMP:varSamp");

  static final Map<String, String> INTERVAL_UNITS =
      table("YEAR:years MONTH:months DAY:days HOUR:hours MINUTE:minutes SECOND:seconds");

  private ApiFunctions() {}

  private static Map<String, String> table(String pairs) {
    return Arrays.stream(pairs.split(" "))
        .collect(
            Collectors.toUnmodifiableMap(
                pair -> pair.substring(0, pair.indexOf(':')),
                pair -> pair.substring(pair.indexOf(':') + 1)));
  }
}
