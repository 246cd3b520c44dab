package org.splitpen.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.PublicKeys;
import org.splitpen.cli.keys.KeyForms;
import org.splitpen.cli.setup.OpensslConfiguration;

/** The whole path at once: OpenSSL loads the key and, if it {@code signs}, signs with it. */
record Trial(Chart chart, OpensslSetup openssl, KeyView key, String pin, boolean signs) {
  private static final String FOR_WORKERS =
      "a worker has no terminal, so the PIN must be in OpenSSL's configuration: run splitpen setup nginx KEY --pin-file FILE. Check also that no firewall rule stops this user";

  void inThisProcess() {
    chart.at(Step.SIGNATURE);
    run(OpensslSetup.REWRITE);
    if (signs) {
      chart.pass("OpenSSL signs a test message with %s, and it verifies".formatted(key.name()));
    } else {
      chart.skip("OpenSSL loads %s, and is not asked to sign".formatted(key.name()));
    }
  }

  void inWorker(String user) {
    chart.at(Step.WORKER);
    run(FOR_WORKERS, user);
    chart.pass("after a fork, %s %s".formatted(user, signs ? "signs too" : "loads the key too"));
  }

  private void run(String next, String... user) {
    // A message that is of no use as a certificate, a handshake or a release.
    byte[] digest =
        Fingerprint.sha256().digest(("splitpen doctor " + Instant.now()).getBytes(UTF_8));
    var question =
        Stream.of(
            "key", KeyForms.uriPem(key.name()), signs ? HexFormat.of().formatHex(digest) : "");
    var answer =
        openssl.ask(
            openssl.temporary() ? OpensslConfiguration.pinForAFile(pin) : pin,
            next,
            Stream.concat(question, Stream.of(user)).toArray(String[]::new));
    if (signs && !verifies(key, digest, answer.path("der").asString(""))) {
      throw new Problem(
          ProblemType.BAD_SETUP,
          "OpenSSL's signature does not verify under the public key of " + key.name(),
          OpensslSetup.REWRITE);
    }
  }

  static boolean verifies(KeyView key, byte[] digest, String der) {
    try {
      var publicKey =
          (ECPublicKeyParameters)
              PublicKeyFactory.createKey(PublicKeys.info(key.curve(), key.publicKey()));
      var numbers =
          StandardDSAEncoding.INSTANCE.decode(
              publicKey.getParameters().getN(), HexFormat.of().parseHex(der));
      var verifier = new ECDSASigner();
      verifier.init(false, publicKey);
      return verifier.verifySignature(digest, numbers[0], numbers[1]);
    } catch (IOException | RuntimeException e) {
      return false;
    }
  }

  @Override
  public String toString() {
    return "Trial[hidden]";
  }
}
