package org.splitpen.party.policy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.Event.ID;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/**
 * YAML as a stream of events that know their lines. Nothing is read deeper than the caller asks,
 * and no word is taken for a boolean or a number: a client may be named no.
 */
final class YamlLines {
  /** Some text of the file, and where it is. */
  record Word(String text, int line) {
    /** Reads it with a parser whose complaints lack the line. */
    <T> T as(Function<String, T> parser) {
      try {
        return parser.apply(text);
      } catch (Problem e) {
        throw mistake(line, e.detail(), e.next());
      }
    }
  }

  private static final String FORM =
      "write one rule a line, such as \"rate: 100/min\"; begin a title or a remark with #";

  private static final Pattern INDENT_OR_BLANKS = Pattern.compile("(?m)(^\\h++)(?=[^#\\v])|\\h++");

  private final Iterator<Event> events;
  private Event current;

  YamlLines(String text) {
    events =
        new Parse(LoadSettings.builder().build()).parseString(withPlainBlanks(text)).iterator();
    current = read();
  }

  /**
   * The parser takes no tab or pasted space for a blank. A tab that indents stays: its width is
   * unknown.
   */
  private static String withPlainBlanks(String text) {
    return INDENT_OR_BLANKS
        .matcher(text)
        .replaceAll(
            it -> it.group().replaceAll(it.group(1) == null ? "\\h" : "[\\h&&[^\\t]]", " "));
  }

  static Problem mistake(int line, String detail, String next) {
    return new Problem(ProblemType.BAD_POLICY, "line %d: %s".formatted(line, detail), next);
  }

  /** Reads the whole text as at most one mapping. */
  void document(Consumer<Word> field) {
    skip(ID.StreamStart);
    if (skip(ID.DocumentStart)) {
      if (current instanceof ScalarEvent nothing && nothing.getValue().isEmpty()) {
        current = read();
      } else {
        fields("the policy", field);
      }
      skip(ID.DocumentEnd);
    }
    if (current.getEventId() != ID.StreamEnd) {
      throw mistake(line(), "a second policy begins here", "keep one policy in a file");
    }
  }

  /** Gives each name, in lower case, to {@code field}, which must read its value. */
  void fields(String of, Consumer<Word> field) {
    if (!skip(ID.MappingStart)) {
      throw mistake(line(), of + " is not of the form \"field: value\"", FORM);
    }
    var seen = new HashSet<String>();
    while (!skip(ID.MappingEnd)) {
      Word typed = word("a field's name");
      var name = new Word(typed.text.toLowerCase(Locale.ROOT), typed.line);
      if (!seen.add(name.text)) {
        throw mistake(name.line, name.text + " is there twice", "keep one of the two");
      }
      field.accept(name);
    }
  }

  Word word(String of) {
    if (!(current instanceof ScalarEvent scalar)) {
      throw mistake(line(), of + " must be one plain value", "write it out, without brackets");
    }
    var word = new Word(scalar.getValue(), line());
    if (word.text.isBlank()) {
      throw mistake(word.line, of + " is empty", "fill it in, or leave the field out");
    }
    current = read();
    return word;
  }

  /** A list that is not empty, or one word. */
  List<Word> words(String of) {
    int line = line();
    if (!skip(ID.SequenceStart)) {
      return List.of(word(of));
    }
    var words = new ArrayList<Word>();
    while (!skip(ID.SequenceEnd)) {
      words.add(word("an entry of " + of));
    }
    if (words.isEmpty()) {
      throw mistake(
          line,
          of + " is empty, which could mean all or none",
          "leave the field out, or run splitpen key disable");
    }
    return words;
  }

  private boolean skip(ID kind) {
    if (current.getEventId() != kind) {
      return false;
    }
    current = read();
    return true;
  }

  private int line() {
    return current.getStartMark().map(mark -> mark.getLine() + 1).orElse(1);
  }

  private Event read() {
    try {
      return events.next();
    } catch (MarkedYamlEngineException e) {
      int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1);
      String begun =
          e.getContextMark()
              .map(mark -> mark.getLine() + 1)
              .filter(it -> it < line)
              .map(", in what begins on line %d"::formatted)
              .orElse("");
      throw mistake(line, "this is not YAML: " + e.getProblem() + begun, FORM);
    } catch (YamlEngineException | IllegalArgumentException | IndexOutOfBoundsException _) {
      throw new Problem(
          ProblemType.BAD_POLICY,
          "the policy has a character or an escape that YAML does not allow",
          "save it as plain text in UTF-8");
    }
  }
}
