package org.splitpen.protocol.link;

import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.secret.Wipeable;

/**
 * The cosigner's end of a link. It is thread-safe, lives only in memory, and closes itself before
 * any {@link org.splitpen.protocol.PeerFault} leaves it. Messages must be complete: a short one
 * counts as a fault.
 */
public interface CosignerLink extends Wipeable {
  /** A further batch drops the one that has waited longest. */
  int MAX_OPEN_BATCHES = 4;

  /** Further presignatures drop the oldest. */
  int MAX_POOLED = 4096;

  /** Answers a message of opening or presigning. It never signs. */
  byte[] answer(byte[] message) throws ProtocolFailure;

  /**
   * Removes the secrets that a message of a signature names, atomically, and then decodes the rest.
   */
  SigningRequest take(byte[] message) throws ProtocolFailure;

  /** No message that this link now expects is longer. */
  int maxMessageBytes();

  /** The number of unspent presignatures, and of signatures that await their second message. */
  int pooled();

  boolean isOpen();

  /** Wipes the link, with its batches and presignatures. */
  @Override
  void close();
}
