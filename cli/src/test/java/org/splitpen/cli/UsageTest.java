package org.splitpen.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.cli.shell.Host;
import org.splitpen.protocol.ffi.MissingLibrary;
import picocli.CommandLine;

class UsageTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kee list                               | there is no command "kee"
          key remove web                         | there is no command "remove"
          key show                               | missing required parameter: 'KEY'
          key show my key                        | there are too many arguments
          key list --colour                      | there is no option --colour
          key create web --curve ed25519         | there is no curve "ed25519"
          key disable                            | either a key's name or --all
          key disable web --all                  | either a key's name or --all
          key list                               | no profile is named
          dev up                                 | missing required option: '--dir=D'
          dev up --dir=                          | the path is empty
          dev stop both --dir d                  | there is no party "both"
          invite a --role root                   | there is no role "root"
          invite a --role signer --until 1/2/30  | is not a date
          invite a --role signer --valid-for 24  | is not a length of time
          join splitpen1-abc                     | the invitation is mistyped
          pair hello                             | the invitation is mistyped
          peer set-url b http://b                | the URL is not of the form
          sign web f --out s --hash md5          | there is no hash "md5"
          sign web f --out - --json              | both need stdout
          audit list --last 0                    | not a positive number
          audit list --since yesterday           | is not a length of time
          audit list --until 1/2/30              | is not a date
          audit list --since 1h --until 2h       | is not before --until
          audit list --outcome good              | no such outcome
          audit list --identity i                | goes with --in
          audit find f --hash md5                | there is no hash "md5"
          audit list --last many                 | '--last'
          cosigner admin-reset --dir d           | no terminal to ask on
          cosigner init --dir d --base x         | there is no option --base
          cosigner init --dir d --database x     | URL is not of the form jdbc
          key show caf\uFFFD                     | not UTF-8
          """)
  void badUsageIsNamedAndExitsTwo(String line, String cause) {
    var host = new TestHost(scratch);
    assertThat(host.run((Object[]) line.split(" ", -1))).isEqualTo(2);
    assertThat(host.out()).isEmpty();
    assertThat(host.err()).contains(cause).matches("splitpen: .*\n  next: .*\n");
  }

  @Test
  void aGroupAloneShowsItsCommandsOnStderr() {
    var host = new TestHost(scratch);
    assertThat(host.run("key")).isEqualTo(2);
    assertThat(host.out()).isEmpty();
    assertThat(host.err()).contains("Usage: splitpen key", "create", "disable");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--pin=73914", "--pin 73914"})
  void aPinGivenAsAnArgumentIsRefusedAndNotRepeated(String pin) {
    var host = new TestHost(scratch);
    assertThat(host.run((Object[]) ("sign web f --out s " + pin).split(" ", -1))).isEqualTo(2);
    assertThat(host.err()).contains("no option --pin").doesNotContain("73914");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--profile absent key list",
        "key --profile absent list",
        "key list --profile absent"
      })
  void theProfileIsNamedAnywhereAndBeatsTheVariable(String line) {
    var host = new TestHost(scratch);
    host.environment.put("SPLITPEN_PROFILE", "other");
    assertThat(host.run((Object[]) line.split(" ", -1))).isEqualTo(1);
    assertThat(host.err()).contains("cannot read absent: no such file");
  }

  @Test
  void anArgumentThatStartsWithAnAtSignIsNotAFileOfArguments() throws IOException {
    var host = new TestHost(scratch);
    Path file = Files.writeString(scratch.resolve("arguments"), "--help");
    assertThat(host.run("identity", "show", "@" + file)).isEqualTo(1);
    assertThat(host.err()).contains("cannot read @");
  }

  @Test
  void anUnexpectedFailureShowsNeitherItsMessageNorAStackTrace() {
    var err = new ByteArrayOutputStream();
    var broken =
        new OutputStream() {
          @Override
          public void write(int b) {
            throw new IllegalStateException("hunter2");
          }
        };
    var host =
        new Host(
            Map.of(), System.in, broken, new PrintStream(err, true, UTF_8), null, false, scratch);
    assertThat(Main.run(host, "--version")).isEqualTo(1);
    assertThat(err.toString(UTF_8))
        .contains("IllegalStateException")
        .doesNotContain("hunter2")
        .hasLineCount(2);
  }

  @Test
  void aMissingLibraryIsAMatterOfSetupAndSaysWhatToInstall() {
    var missing = new MissingLibrary("cannot load libsecp256k1", "it");
    var command = new CommandLine(CommandLine.Model.CommandSpec.create());

    Problem problem = Main.asProblem(new CommandLine.ExecutionException(command, "", missing));

    assertThat(problem.type()).isEqualTo(ProblemType.BAD_SETUP);
    assertThat(problem.detail()).isEqualTo("cannot load libsecp256k1; install it");
  }
}
