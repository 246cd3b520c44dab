package org.splitpen.protocol;

/** The checks that a holder can fail, with the sections of docs/protocol.md that make them. */
public enum Check {
  /** Section 1.3. */
  ENCODING("sent a message that does not decode"),
  /** Section 2.2. */
  IDENTITY_SIGNATURE("delivered a message without its author's signature"),
  /** Section 2.2. */
  RELAY("did not relay every holder's message as it was sent"),
  /** Section 2.1. */
  DEALING_OPENING("opened a dealing other than the one it committed to"),
  /** Section 2.1. */
  DEALING_PROOF("did not prove that it knows the secret it dealt"),
  /** Section 2.1. */
  DEALT_SHARE("dealt a value that does not match its commitment"),
  /** Section 2.1. */
  TRANSCRIPT("delivered another account of the run"),
  /** Section 2.3. */
  AGREEMENT("delivered a PREPARED for another holder, run or key"),
  /** Section 2.5. */
  BACKUP("delivered a backup that does not verify, or is of another share or committee"),
  /** Section 2.6. */
  IMPORT_ORDER("proposed other holders or another key than the importer asked for"),
  /** Section 3.2. */
  BASE_OT("sent a base OT whose key is the identity"),
  /** Check E, section 4.1. */
  EXTENSION("sent an inconsistent OT extension"),
  /** Check M, section 4.2. */
  MULTIPLICATION("sent an inconsistent multiplication"),
  /** Section 4.3. */
  GADGET_OPENING("opened a gadget seed other than the one it committed to"),
  /** Section 4.4. */
  ZERO_NONCE("sent an offset that cancels the cosigner's nonce"),
  /** Check P, section 4.4. */
  PRESIGNATURE("sent a presignature that does not match its public share"),
  /** Section 5. */
  NONCE_OPENING("opened a nonce other than the one it committed to"),
  /** Section 5. */
  NONCE_PROOF("did not prove that it knows its nonce"),
  /** Section 5. */
  SIGNATURE("sent its part of a signature that does not verify"),
  /** This and the rest are in docs/other-protocols.md. */
  BOUNDS("sent a number outside its bounds"),
  PROOF("sent a proof that does not hold"),
  SEED_OPENING("opened a seed other than the one it committed to"),
  DECRYPTION("sent a ciphertext that does not decrypt");

  private final String offence;

  Check(String offence) {
    this.offence = offence;
  }

  /** What the culprit did, to follow its name in a sentence. */
  public String offence() {
    return offence;
  }
}
