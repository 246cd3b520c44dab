package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.splitpen.api.PartyRole;
import org.splitpen.api.identity.Words;

@Tag("slow")
@ExtendWith(SharedPair.class)
class ImportPageTest {
  @Test
  void anImportedKeySignsUnderItsOldCertificate(Pair pair) throws IOException {
    assertThat(new Guide(pair::shell).follow("docs/import.md"))
        .contains("Verified OK")
        .containsPattern("(?s)epoch +2\n.*origin +imported");
  }

  @Test
  void aProfileAtTheCoordinatorDoesNotStandForTheWordsAndThePassphraseIsNotShown(Pair pair)
      throws Exception {
    Shell shell = pair.shell();
    shell.ok(
        "OPENSSL_CONF=/dev/null openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:secp256k1 -aes256 -pass pass:sesame -out old.key");
    String words = Words.of(pair.administrator(PartyRole.COSIGNER).party().fingerprint());
    String command =
        "SPLITPEN_COSIGNER_PROFILE=\"$SPLITPEN_PROFILE\" splitpen key import typed-in old.key";

    String screen =
        new Keyboard(shell, command)
            .answer("Passphrase for old.key: ", "sesame")
            .answer("gives them: ", words)
            .ends(0);

    assertThat(screen).contains("secp256k1", "origin imported").doesNotContain("sesame");
  }
}
