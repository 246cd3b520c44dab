package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands in the docs, and the demo, run as they are written. */
@ExtendWith(SharedPair.class)
class GuidesTest {
  static final String ADMINISTRATOR = "the administrator's machine";

  @Test
  void openssl(Pair pair) throws IOException {
    assertThat(new Guide(pair::shell).follow("docs/openssl.md"))
        .contains(
            "Proved: OpenSSL", "Verified OK", "Signature Verified Successfully", "device.crt: OK");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"nginx,www", "haproxy,edge"})
  void tlsServer(String server, String key, Pair pair) throws IOException {
    String page = "docs/guides/" + server + ".md";
    Shell administrator = pair.shell();
    var ca = new OutsideCa(pair.otherMachine());
    Shell web = pair.otherMachine().with("CURL_CA_BUNDLE", ca.root());
    var guide =
        new Guide(() -> web)
            .with(ADMINISTRATOR, administrator)
            .replacing("8443", "" + Scratch.freePort());
    guide.follow(page, "A key");
    ca.issue(administrator.file(key + ".csr"), administrator.file(key + ".crt"), "serverAuth");
    assertThat(guide.follow(page, "A certificate|Set up"))
        .contains("Proved: " + server, "Signed by two parties");
    await("the guide stops its server").until(() -> Scratch.runningIn(web.folder()).isEmpty());
  }

  @Tag("slow")
  @Test
  void protocols(Pair pair) throws IOException {
    Shell shell = pair.shell();

    assertThat(new Guide(() -> shell).follow("docs/protocols.md", "Making|A frozen"))
        .contains("Verified OK", "lindell17, experimental; 8 of its budget of 8 left");
    assertThat(shell.json("splitpen key show plain").get("protocol").asString())
        .isEqualTo("xue-ot");
  }

  @Tag("slow")
  @Test
  void blind(Pair pair) throws IOException {
    assertThat(new Guide(pair::shell).follow("docs/blind.md")).contains("Verified OK");
  }

  @Tag("slow")
  @Test
  void git(Pair pair) throws IOException {
    Shell laptop = pair.otherMachine();
    laptop.ok("git config --global user.name Ana; git config --global user.email ana@example.com");
    var guide = new Guide(() -> laptop).with(ADMINISTRATOR, pair.shell());
    assertThat(guide.follow("docs/guides/git.md"))
        .contains("Proved: git", "G commits: First commit");
  }

  @Tag("slow")
  @Test
  void jarsigner(Pair pair) throws IOException {
    String page = "docs/guides/jarsigner.md";
    Shell administrator = pair.shell();
    Shell builder = Jdk.onThePathOf(pair.otherMachine());
    var ca = new OutsideCa(pair.otherMachine());
    var guide = new Guide(() -> builder).with(ADMINISTRATOR, administrator);
    guide.follow(page, "A key");
    ca.issue(administrator.file("jars.csr"), administrator.file("jars.crt"), "codeSigning");
    assertThat(guide.follow(page, "A certificate|Set up|Sign|Other"))
        .contains("Proved: jarsigner", "CN=Example Software", "jars, PrivateKeyEntry");

    // Only the root is trusted, so the jar must carry the intermediate.
    builder.ok(
        """
        trust=(-keystore trusted.p12 -storepass changeit)
        keytool -importcert -noprompt -alias root -file "$1" "${trust[@]}"
        jarsigner -verify -strict "${trust[@]}" app.jar
        """,
        ca.root());
  }

  @Tag("slow")
  @Test
  void twoMachines(Pair pair) throws IOException {
    var guide =
        new Guide(pair::otherMachine)
            .replacing("a.example.com:7443", "127.0.0.1:" + Scratch.freePort())
            .replacing("b.example.com:7444", "127.0.0.1:" + Scratch.freePort());
    assertThat(guide.follow("docs/two-machines.md")).contains("Verified OK");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "demo.sh, Verified OK|TLSv1.3|rm -r pair/coordinator|Verified OK",
    "card-demo.sh, dev stop cosigner|Verified OK|999 of 1000 left"
  })
  void aDemoLeavesASignatureAndNothingRunning(String script, String shown, Pair pair) {
    Shell shell = pair.otherMachine();
    Path demo = Shell.PROJECT.resolve("build/demo");
    assertThat(
            shell
                .with("TMPDIR", shell.folder())
                .ok("\"$1\"", Shell.PROJECT.resolve("scripts/" + script)))
        .containsSubsequence(shown.split("\\|", -1));
    assertThat(Scratch.runningIn(shell.folder())).isEmpty();
    assertThat(shell.folder()).isEmptyDirectory();
    assertThat(demo.toFile().list()).containsExactlyInAnyOrder("key.pub", "message", "message.sig");
    shell.ok(
        "cd \"$1\"; openssl dgst -sha256 -verify key.pub -signature message.sig message", demo);
  }
}
