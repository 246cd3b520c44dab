package org.splitpen.e2e.faults;

/** What Splitpen promises, in the order of docs/faults.md. */
enum Promise {
  NEVER_WHOLE("the private key never exists"),
  CONSENT_AND_RECORD("no signature exists without consent and a record at both parties"),
  NONCE_ONCE("no nonce is used twice"),
  VERIFIED("no signature leaves unverified"),
  OWN_PINS("nothing that one party says changes what the other trusts"),
  NO_KEY_LOST("no crash loses a key that was reported as created"),
  RESTORABLE("t sheets and a kit restore every key"),
  RESUMES("every call ends by a deadline, and service resumes unaided");

  private final String words;

  Promise(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return "promise %d (%s)".formatted(ordinal() + 1, words);
  }
}
