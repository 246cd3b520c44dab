package org.splitpen.cli.keyfile;

import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/** Why a file gives no key, and the next step. It names kinds of things, and quotes no content. */
final class Refusal extends Exception {
  private static final String NEW_KEY =
      "only EC keys on P-256, P-384, P-521 and secp256k1 can be imported; make a new key with splitpen key create";

  private final String reason;
  private final String next;

  Refusal(String reason, String next) {
    super(reason);
    this.reason = reason;
    this.next = next;
  }

  static Refusal algorithm(String name) {
    return new Refusal("its key is " + name + ", not ECDSA", NEW_KEY);
  }

  static Refusal curve(String name) {
    return new Refusal("its key is on " + name, NEW_KEY);
  }

  static Refusal noPrivateKey(String found) {
    return new Refusal(
        "it has %s, but no private key".formatted(found), "give the file with the private key");
  }

  static Refusal severalKeys() {
    return new Refusal(
        "it has more than one private key", "give a file with only the one that you mean");
  }

  static Refusal damaged(String how) {
    return new Refusal(
        how, "give an undamaged copy; openssl pkey -check -noout -in FILE tests one");
  }

  static Refusal unknownForm() {
    return new Refusal(
        "it is not SEC1 or PKCS#8 in PEM or DER, or it is damaged",
        "give a file that openssl pkey -noout -in FILE can read");
  }

  static Refusal encryption(String how) {
    return new Refusal(
        "it is encrypted " + how,
        "encrypt it anew with openssl pkey -aes256 -in FILE -out NEW, and give that");
  }

  Problem about(Object origin) {
    return new Problem(
        ProblemType.BAD_KEY_FILE, "cannot import %s: %s".formatted(origin, reason), next);
  }
}
