package org.splitpen.cli.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.api.keys.KeyView;

class KeyFormsTest {
  @ParameterizedTest
  @CsvSource({
    "p256,P-256",
    "prime256v1,P-256",
    "SECP384R1,P-384",
    "nistp521,P-521",
    "P–521,P-521",
    "Secp256K1,secp256k1"
  })
  void aCurveAnswersToItsOtherNames(String typed, String id) {
    assertThat(Curve.named(typed)).hasToString(id);
  }

  @Test
  void aUriEscapesAllButUnreservedCharacters() {
    assertThat(KeyForms.uri("a b+c;d=é/*?%_-."))
        .isEqualTo(
            "pkcs11:token=splitpen;object=a%20b%2Bc%3Bd%3D%C3%A9%2F%2A%3F%25_-.;type=private\n");
  }

  @Test
  void aKeyIsTheLineThatSshKeygenWroteForItsPoint() {
    String point =
        "04c1357bceb73569ce40276952e76fda04f5f13541af500ca34021a842dddc7ff3"
            + "6f45af6425bd524dbd529edb3b29a7ce9e5f4193b64bbf453ae34ceb3e6c8f33";
    var key =
        new KeyView(
            "01".repeat(16),
            "web",
            "P-256",
            "xue-ot",
            0,
            true,
            false,
            false,
            point,
            "01",
            Instant.EPOCH,
            List.of(),
            null,
            null,
            null,
            null);
    assertThat(KeyForms.publicSsh(key))
        .isEqualTo(
            "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBME1e863"
                + "NWnOQCdpUudv2gT18TVBr1AMo0AhqELd3H/zb0WvZCW9Uk29Up7bOymnzp5fQZO2S79FOuNM6z5sjzM= web\n");
  }

  @Test
  void opensshHasNoSecp256k1() {
    var key =
        new KeyView(
            "01".repeat(16),
            "coin",
            "secp256k1",
            "xue-ot",
            0,
            true,
            false,
            false,
            "04",
            "01",
            Instant.EPOCH,
            List.of(),
            null,
            null,
            null,
            null);
    assertThatThrownBy(() -> KeyForms.publicSsh(key))
        .hasMessage("OpenSSH has no keys on secp256k1");
  }
}
