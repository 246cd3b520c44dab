package org.splitpen.e2e.faults;

/** What Splitpen promises, in the order of docs/faults.md. */
enum Promise {
  NEVER_WHOLE(1, "the private key never exists"),
  CONSENT_AND_RECORD(2, "no signature exists without consent and a record at both parties"),
  NONCE_ONCE(3, "no nonce is used twice"),
  VERIFIED(4, "no signature leaves unverified"),
  OWN_PINS(5, "nothing that one party says changes what the other trusts"),
  NO_KEY_LOST(6, "no crash loses a key that was reported as created"),
  RESTORABLE(7, "t sheets and a kit restore every key"),
  RESUMES(8, "every call ends by a deadline, and service resumes unaided");

  private final int number;
  private final String words;

  Promise(int number, String words) {
    this.number = number;
    this.words = words;
  }

  @Override
  public String toString() {
    return "promise %d (%s)".formatted(number, words);
  }
}
