package org.splitpen.api.policy;

import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.LabelledFields;
import org.splitpen.api.identity.Signer;

/**
 * A client's own signature on what it asks for, so that a cosigner need not take the coordinator's
 * word. The cosigner rebuilds the subject from what it is really asked to do.
 *
 * @param client the fingerprint of the client's key
 */
public record SignedRequest(String client, Instant time, String nonce, String signature) {
  /** Carries one beside a protocol's signing message. */
  public static final String HEADER = "Splitpen-Signed-Request";

  private static final int NONCE_BYTES = 16;
  private static final Pattern FORM =
      Pattern.compile(
          "([0-9a-f]{64})\\.([1-9][0-9]{0,14})\\.([0-9a-f]{32})\\.((?:[0-9a-f]{2}){8,72})");

  /**
   * What is asked for. A key's id is the coordinator's word, so it also has what a tool chooses a
   * key by: its name and its public key.
   */
  public record Subject(String label, Map<String, Object> fields) {
    public static Subject digest(String key, String keyName, String publicKey, byte[] digest) {
      return new Subject(
          "splitpen/request/v1",
          Map.of(
              "key",
              key,
              "key_name",
              keyName,
              "public_key",
              publicKey,
              "digest",
              HexFormat.of().formatHex(digest)));
    }

    public static Subject window(
        String key, String keyName, int count, int seconds, String reason) {
      return new Subject(
          "splitpen/window/v1",
          Map.of(
              "key",
              key,
              "key_name",
              keyName,
              "count",
              count,
              "seconds",
              seconds,
              "reason",
              reason));
    }

    private byte[] statement(Instant time, String nonce) {
      var all = new HashMap<>(fields);
      all.put("time", time.toEpochMilli());
      all.put("nonce", nonce);
      return LabelledFields.encode(label, all);
    }
  }

  public static String newNonce() {
    byte[] nonce = new byte[NONCE_BYTES];
    new SecureRandom().nextBytes(nonce);
    return HexFormat.of().formatHex(nonce);
  }

  public static SignedRequest sign(Signer client, Subject subject, Instant time, String nonce) {
    return new SignedRequest(
        Fingerprint.of(client.publicKey()),
        time.truncatedTo(ChronoUnit.MILLIS),
        nonce,
        HexFormat.of().formatHex(client.sign(subject.statement(time, nonce))));
  }

  public static SignedRequest parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw Problem.badRequest(
          "the signed request is not FINGERPRINT.TIME.NONCE.SIGNATURE in lower case",
          "compare it with docs/policy.md");
    }
    return new SignedRequest(
        parts.group(1),
        Instant.ofEpochMilli(Long.parseLong(parts.group(2))),
        parts.group(3),
        parts.group(4));
  }

  public boolean isBy(Identity signer, Subject subject) {
    return signer.fingerprint().equals(client)
        && signer.hasSigned(subject.statement(time, nonce), signature);
  }

  public String encode() {
    return client + "." + time.toEpochMilli() + "." + nonce + "." + signature;
  }
}
