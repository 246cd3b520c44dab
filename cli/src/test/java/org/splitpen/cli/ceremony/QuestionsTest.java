package org.splitpen.cli.ceremony;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.ceremony.folder.Disk;
import org.splitpen.cli.TestHost;

/** What {@code ceremony next} asks, and what it does with a wrong answer. */
@Tag("slow")
class QuestionsTest {
  @TempDir Path scratch;
  private Rehearsal all;
  private Path folder;
  private String words;

  @BeforeEach
  void plan() {
    all = new Rehearsal(scratch);
    folder = all.at("setup");
    all.ok(
        "ceremony",
        "plan",
        "setup",
        folder,
        "--name",
        "vault",
        "--threshold",
        2,
        all.custodian("ana", "ana"),
        all.custodian("bo", "bo"));
    words = all.words(folder);
  }

  @Test
  void nothingIsSignedUntilAllEightWordsAreTyped() {
    var host =
        new TestHost(scratch)
            .typing(Rehearsal.PASSPHRASE, "y", "yes", words.replaceFirst("\\w+$", "splitpen"));
    assertThat(next(host, "--yes")).isEqualTo(1);
    assertThat(Rehearsal.said(host))
        .contains("you gave 1", "word 8 is different")
        .doesNotContain(words.substring(0, words.lastIndexOf(' ')));
    assertThat(folder.resolve("messages")).doesNotExist();

    host.typing(Rehearsal.PASSPHRASE, " " + words.toUpperCase(Locale.ROOT).replace(" ", ",  "));
    assertThat(next(host)).isZero();
    assertThat(Rehearsal.said(host))
        .contains("You have done step 1 of 4", "The folder goes to: bo.");
  }

  @Test
  void aPlanThatWasChangedHasOtherWords() throws IOException {
    Path plan = folder.resolve("plan.json");
    Files.writeString(plan, Files.readString(plan).replace("vault", "safe"));

    assertThat(next(all.host, "--words", words, "--passphrase-file", all.passphrase)).isEqualTo(1);
    assertThat(all.host.err()).contains("these are not the words of this folder's plan");
    assertThat(folder.resolve("messages")).doesNotExist();
  }

  @Test
  void withoutATerminalOnlyARehearsalsFlagsStandForAnswers() {
    assertThat(next(all.host, "--yes")).isEqualTo(2);
    assertThat(all.host.err()).contains("--passphrase-file");
    assertThat(next(all.host, "--yes", "--passphrase-file", all.passphrase)).isEqualTo(2);
    assertThat(all.host.err()).contains("--words");

    all.pass(folder, "bo", "ana", "bo");
    assertThat(next(all.host, "--yes", "--passphrase-file", all.passphrase)).isEqualTo(2);
    assertThat(all.host.err()).contains("the sheet must be typed back", "--no-retype");
    assertThat(folder.resolve("messages/receipt-custodian-1.json")).doesNotExist();
  }

  @Test
  void aWrongPassphraseIsNamedAndNeverShown() {
    var host = new TestHost(scratch).typing("tulip anchor");

    assertThat(next(host, "--words", words)).isEqualTo(1);
    assertThat(host.err())
        .contains("the wrong passphrase for ana's folder", "--sheet")
        .doesNotContain("tulip");
    assertThat(folder.resolve("messages")).doesNotExist();
  }

  @Test
  void aPassphraseFileMayBeSavedByAnyEditor() {
    SafeFiles.writePrivate(
        all.passphrase,
        ("\uFEFF" + Normalizer.normalize(Rehearsal.PASSPHRASE, Normalizer.Form.NFD) + " \r\n\r\n")
            .getBytes(UTF_8));

    assertThat(all.next(folder, "ana")).isZero();
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    byte[] key = Files.readAllBytes(all.at("ana/custodian.json"));
    assertThat(
            all.host.run(
                "custodian",
                "init",
                "ana",
                "--dir",
                all.at("ana"),
                "--passphrase-file",
                all.passphrase))
        .isEqualTo(1);
    assertThat(
            all.host.run(
                "ceremony",
                "plan",
                "setup",
                folder,
                "--name",
                "again",
                "--threshold",
                2,
                all.at("ana"),
                all.at("bo")))
        .isEqualTo(1);

    assertThat(all.host.err()).contains("already holds a ceremony");
    assertThat(all.at("ana/custodian.json")).hasBinaryContent(key);
    assertThat(all.words(folder)).isEqualTo(words);
  }

  @Test
  void twoPassphrasesThatDifferMakeNoFolder() {
    var host = new TestHost(scratch).typing("one two three", "one two tree");

    assertThat(host.run("custodian", "init", "cy", "--dir", all.at("cy"))).isEqualTo(2);
    assertThat(Disk.list(all.at("cy"), ".*")).isEmpty();
  }

  private int next(TestHost host, Object... more) {
    return host.run(
        Stream.concat(
                Stream.of("ceremony", "next", folder, "--dir", all.at("ana")), Stream.of(more))
            .toArray());
  }
}
