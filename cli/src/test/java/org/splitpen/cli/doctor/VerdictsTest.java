package org.splitpen.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.keys.KeyView;
import org.splitpen.cli.doctor.OpensslSetup.PinSetting;
import org.splitpen.cli.shell.Probe;

/** What doctor makes of faults that a sound installation cannot be made to show. */
class VerdictsTest {
  @Test
  void aCrashAtExitIsAFaultThoughTheAnswerWasGood() {
    assertThatThrownBy(() -> Probe.answer(139, List.of("{}"), "next"))
        .hasMessageContaining("dies of signal 11");
    assertThatThrownBy(() -> Probe.answer(142, List.of(), "next")).hasMessageContaining("hangs");
    assertThatThrownBy(() -> Probe.answer(0, List.of("no answer"), "next"))
        .hasMessageContaining("status 0");
  }

  @Test
  void theModulesOwnLineIsPassedOn() {
    var lines = List.of("splitpen: C_Sign: no route; add one", "", "{\"fault\":\"cannot sign\"}");
    assertThatThrownBy(() -> Probe.answer(1, lines, "guess"))
        .hasMessage("cannot sign")
        .isInstanceOfSatisfying(
            Problem.class, it -> assertThat(it.next()).endsWith("C_Sign: no route; add one"));
  }

  @Test
  void aPinFilesPathIsDecodedAsTheProviderDoes(@TempDir Path folder) {
    SafeFiles.writePrivate(folder.resolve("a+b%"), "1234\r\n".getBytes(StandardCharsets.UTF_8));
    assertThat(PinCheck.read(new PinSetting("file:" + folder + "/a+b%25", folder)).pin())
        .isEqualTo("1234");
    assertThatThrownBy(() -> PinCheck.read(new PinSetting("file:" + folder + "/a+b%", folder)))
        .hasMessageContaining("no usable path");
  }

  @Test
  void onlyASignatureOfTheDigestVerifies() throws GeneralSecurityException {
    var generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    var pair = generator.generateKeyPair();
    var info = SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded());
    String point = HexFormat.of().formatHex(info.getPublicKeyData().getBytes());
    var key =
        new KeyView(
            "01".repeat(16),
            "",
            "P-256",
            "",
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
    var signer = Signature.getInstance("NONEwithECDSA");
    signer.initSign(pair.getPrivate());
    byte[] digest = HexFormat.of().parseHex("5a".repeat(32));
    signer.update(digest);
    String der = HexFormat.of().formatHex(signer.sign());

    assertThat(Trial.verifies(key, digest, der)).isTrue();
    assertThat(Trial.verifies(key, new byte[32], der)).isFalse();
    assertThat(Trial.verifies(key, digest, "")).isFalse();
  }
}
