package org.splitpen.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
  private static final Pattern EXAMPLE = Pattern.compile("splitpen ([^>)]*)");

  @TempDir Path scratch;

  static Stream<String> commands() {
    return below(tree()).map(it -> it.getCommandSpec().qualifiedName());
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasAnExampleThatParsesToIt(String command) {
    var host = new TestHost(scratch);
    String[] words = (command + " --help").substring("splitpen ".length()).split(" ", -1);
    assertThat(host.run((Object[]) words)).isZero();
    assertThat(host.err()).isEmpty();
    assertThat(host.out()).contains("\nExample:\n").doesNotContain("${");

    var examples =
        host.out().substring(host.out().indexOf("\nExample:\n")).lines().skip(2).toList();
    assertThat(examples).isNotEmpty();
    for (String line : examples) {
      var example = EXAMPLE.matcher(line);
      assertThat(example.find()).as(line).isTrue();
      String unquoted = example.group(1).strip().replaceAll("'[^']*'", "text");
      var reached = tree().parseArgs(unquoted.split(" ", -1)).asCommandLineList().getLast();
      assertThat(reached.getSubcommands()).isEmpty();
      assertThat(reached.getCommandSpec().qualifiedName()).startsWith(command);
    }
  }

  @Test
  void everyCommandTakesTheCommonOptionsAndExplainsItsOwn() {
    assertThat(below(tree()))
        .hasSizeGreaterThan(30)
        .allSatisfy(command -> {
          var spec = command.getCommandSpec();
          assertThat(spec.optionsMap()).containsKeys("--yes", "--json", "--profile");
          assertThat(spec.args()).allMatch(it -> it.description().length > 0);
        });
  }

  @Test
  void helpIsAlsoAWord() {
    var host = new TestHost(scratch);
    assertThat(host.run("help", "key", "create")).isZero();
    assertThat(host.out()).startsWith("Usage: splitpen key create");
  }

  private static CommandLine tree() {
    return Splitpen.commandLine(new TestHost(Path.of("unused")).invocation());
  }

  private static Stream<CommandLine> below(CommandLine command) {
    return Stream.concat(
        Stream.of(command), command.getSubcommands().values().stream().flatMap(HelpTest::below));
  }
}
