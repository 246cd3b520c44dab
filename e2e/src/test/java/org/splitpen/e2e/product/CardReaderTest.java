package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The command and the module through pcscd, a virtual reader and the simulator. */
@Tag("slow")
@ExtendWith(SharedPair.class)
class CardReaderTest {
  private static final String AT_COSIGNER = " --profile \"$SPLITPEN_COSIGNER_PROFILE\"";
  private static final String SIGN = "splitpen sign $KEY message --out sig";

  /** A pcscd with a new card. Its socket's path must be short. */
  private static final class Reader implements AutoCloseable {
    final Scratch scratch = new Scratch();
    final Shell shell = scratch.shell();

    Reader() {
      shell.start("exec \"$1\" . >log 2>&1", Shell.PROJECT.resolve("scripts/card-reader.sh"));
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> reaching(shell).run("opensc-tool --atr").status() == 0);
    }

    Shell reaching(Shell user) {
      return user.with("SPLITPEN_CARD_PIN", "the-cards-own")
          .with("PCSCLITE_CSOCK_NAME", shell.file("pcscd.comm"));
    }

    @Override
    public void close() throws IOException {
      scratch.close();
    }
  }

  private static void provision(Shell shell, int count) {
    shell.ok("splitpen card enrol $KEY" + AT_COSIGNER);
    shell.ok("splitpen card provision $KEY --count " + count + AT_COSIGNER);
  }

  private static void assertBothSay(Shell shell, String cause) {
    assertThat(shell.run(SIGN).err()).contains(cause);
    Openssl.assertSignsNothing(shell, cause);
  }

  @Test
  void theGuideRuns(Pair pair) throws IOException {
    try (var reader = new Reader()) {
      Shell administrator = reader.reaching(pair.shell());
      var guide =
          new Guide(() -> administrator)
              .with(
                  "the cosigner",
                  reader
                      .reaching(pair.shell())
                      .with("SPLITPEN_PROFILE", pair.file("cosigner/admin.profile")));

      assertThat(guide.follow("docs/card.md", "Setting|Signing|A lost"))
          .contains("Verified OK", "999 of 1000 left");
    }
  }

  @Test
  void eachTroubleHasItsOwnMessageInTheCommandAndTheModule(Pair pair) throws IOException {
    try (var own = new Reader();
        var other = new Reader()) {
      Shell shell = own.reaching(pair.shellWithKey("P-256"));
      provision(shell, 6);
      Openssl.assertSigns(shell);
      assertThat(shell.ok(SIGN + "; " + Openssl.VERIFY)).isEqualTo("Verified OK\n");
      shell.ok(
          "for i in 1 2; do openssl dgst -sha256 -sign key.pem -out sig$i message & jobs+=($!); done; "
              + SIGN
              + "; wait ${jobs[0]} && wait ${jobs[1]}");
      assertThat(shell.run("splitpen card status $KEY").err()).contains("running out");

      assertBothSay(
          shell.with("PCSCLITE_CSOCK_NAME", shell.file("none")), "this machine has no card reader");
      assertBothSay(other.reaching(shell), "the card in the reader is another than");
      other.shell.ok("kill $(<card.pid)");
      await()
          .untilAsserted(
              () -> assertBothSay(other.reaching(shell), "there is no card in the reader"));
      assertThat(shell.with("SPLITPEN_CARD_PIN", "wrong").run(SIGN).err())
          .contains("the card's PIN is wrong", "4 more wrong");
      assertThat(shell.json("splitpen card status $KEY").at("/batch/left").asInt()).isOne();

      Openssl.assertSigns(shell);
      assertBothSay(shell, "has spent its presignatures");
      IntStream.range(0, 5).forEach(_ -> shell.with("SPLITPEN_CARD_PIN", "wrong").run(SIGN));
      assertBothSay(shell, "the card's PIN is blocked");
    }
  }

  @Test
  void neitherDoctorNorAToolBlocksTheCard(Pair pair) throws IOException {
    try (var reader = new Reader()) {
      Shell administrator = reader.reaching(pair.shellWithKey("P-256"));
      provision(administrator, 8);
      administrator.ok("(umask 077; echo the-clients-own > pin)");

      Shell signer =
          pair.enrol(administrator, "--role signer --key $KEY --pin-file pin")
              .with("SPLITPEN_PIN", "the-clients-own")
              .with("SPLITPEN_CARD_PIN", "");
      Shell mistaken = signer.with("SPLITPEN_CARD_PIN", "another-cards");

      assertThat(signer.run("env -u OPENSSL_CONF splitpen doctor --key $KEY").err())
          .contains("only with its card");
      assertThat(signer.run("splitpen setup openssl $KEY --dir tool").err())
          .contains("SPLITPEN_CARD_PIN");
      assertThat(signer.run("tool/prove").err()).contains("set SPLITPEN_CARD_PIN");
      for (int left = 4; left > 0; left--) {
        assertThat(mistaken.run("tool/prove").err()).contains(left + " more wrong");
      }
      assertThat(mistaken.run("tool/prove").err()).contains("would block the card");
      administrator.ok(SIGN);
      reader.reaching(signer).ok("tool/prove");
    }
  }

  @Test
  void aProgramLogsInForOneSignatureAndAPulledCardCostsOnePresignature(Pair pair) throws Exception {
    try (var reader = new Reader()) {
      Shell administrator = reader.reaching(pair.shellWithKey("P-256"));
      provision(administrator.with("SPLITPEN_CARD_PIN", "card-pin"), 8);
      Shell signer =
          pair.enrol(administrator, "--role signer --key $KEY").with("SPLITPEN_CARD_PIN", "");
      String withPin =
          "openssl dgst -sha256 -binary message > digest; pkcs11-tool --module \"$SPLITPEN_MODULE\" --pin \"$1\" --sign -m ECDSA --id "
              + administrator.json("splitpen key show $KEY").get("id").asString()
              + " -f openssl -i digest -o sig >&2";

      signer.ok(withPin + "; " + Openssl.VERIFY, "card-pin");
      assertThat(signer.run(withPin, "not-the-pin").err()).contains("the card's PIN is wrong");
      assertThat(signer.with("SPLITPEN_PIN", "card-pin").run(SIGN).err())
          .contains("set SPLITPEN_CARD_PIN");
      signer.with("SPLITPEN_CARD_PIN", "card-pin").ok(SIGN + "; " + Openssl.VERIFY);

      // An approval holds both between the PIN and the request, where the card is pulled.
      Shell approver = pair.enrol(administrator, "--role approver");
      administrator.ok(
          "echo \"approvals: {need: 1, from: [$1]}\" > policy; splitpen policy set $KEY policy",
          approver.environment().get("CLIENT"));
      var signing = CompletableFuture.supplyAsync(() -> signer.run(withPin, "card-pin"));
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> !approver.json("splitpen request list").isEmpty());
      reader.shell.ok("kill $(<card.pid)");
      approver.ok(
          "splitpen request approve \"$1\" --yes",
          approver.json("splitpen request list").get(0).get("id").asString());

      assertThat(signing.get().err()).contains("the card was pulled out");
      assertThat(administrator.json("splitpen card status $KEY").at("/batch/left").asInt())
          .isEqualTo(5);
    }
  }
}
